-- Does what a user would, and writes down for neovim_test.py what Neovim then shows.
local api, lsp = vim.api, vim.lsp.buf
local buffer = api.nvim_get_current_buf()
local seen = {}

local function await(what, find)
  assert(vim.wait(60000, function() return find() and true or false end, 10), 'no ' .. what)
  return find()
end

local function text() return table.concat(api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') end
local function go_to(piece) assert(vim.fn.search('\\V' .. piece, 'cw') > 0, piece) end
local function await_text(piece) await(piece, function() return text():find(piece, 1, true) end) end

local function underlined()
  return vim.tbl_map(function(each)
    return api.nvim_buf_get_text(buffer, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
  end, vim.diagnostic.get(buffer))
end

local function popup()
  local window = await('popup', function() return api.nvim_list_wins()[2] end)
  local lines = api.nvim_buf_get_lines(api.nvim_win_get_buf(window), 0, -1, true)
  api.nvim_win_close(window, true)
  return lines
end

local function results()
  local titles = {}
  for name, namespace in pairs(api.nvim_get_namespaces()) do
    if name:find('codelens') then
      for _, mark in ipairs(api.nvim_buf_get_extmarks(buffer, namespace, 0, -1, { details = true })) do
        table.insert(titles, mark[4].virt_text[1][1])
      end
    end
  end
  return #titles > 0 and not vim.tbl_contains(titles, 'checking...') and titles
end

local function listed(action)
  vim.fn.setqflist({})
  action()
  local count = await('list', function() return #vim.fn.getqflist() > 0 and #vim.fn.getqflist() end)
  vim.cmd('cclose')
  return count
end

local function session()
  vim.o.hidden = true
  seen.results = await('results', results)
  seen.refuted = underlined()

  go_to('twice y')
  lsp.hover()
  seen.hover = vim.tbl_filter(function(line) return not line:find('^```') end, popup())
  vim.cmd('RewriteOptimised')
  seen.optimised = popup()
  seen.references = listed(lsp.references)
  seen.outline = listed(lsp.document_symbol)
  lsp.definition()
  await('jump', function() return api.nvim_get_current_buf() ~= buffer end)
  seen.definition = { vim.fn.expand('%:t'), api.nvim_win_get_cursor(0) }
  api.nvim_set_current_buf(buffer)

  vim.cmd('%s/add 𝛼 𝛼/add 𝛼 𝛽/')
  seen.mistake = await('error', function() return #underlined() > 0 and underlined()[1] ~= '"wrong"' and underlined() end)
  vim.cmd('%s/𝛽/𝛼/')

  go_to('𝛼')
  lsp.rename('z')
  await_text('(add z z)')
  go_to('twice y')
  lsp.rename('double')
  await_text('(double y)')
  lsp.formatting()
  await_text('(test "adds"')
  vim.cmd('wall')

  local client = vim.lsp.get_active_clients()[1]
  client.config.on_exit = function(status) seen.status = status end
  client.stop()
  await('exit', function() return seen.status end)
end

seen.failure = select(2, xpcall(session, debug.traceback))
vim.fn.writefile({ vim.fn.json_encode(seen) }, 'seen.json')
