-- Runs `rewrite lsp` for .ks and .rules files. See docs/editors.md.
local client_id

local function show_results()
  for _, buffer in ipairs(vim.lsp.get_buffers_by_client_id(client_id)) do
    local document = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
    vim.lsp.buf_request(buffer, 'textDocument/codeLens', document, vim.lsp.codelens.on_codelens)
  end
  return vim.NIL
end

local function show_optimised()
  local cursor = vim.lsp.util.make_range_params(0, 'utf-16')
  local location = { uri = cursor.textDocument.uri, range = cursor.range }
  local command = { command = 'rewrite.showOptimised', arguments = { location } }
  vim.lsp.buf_request(0, 'workspace/executeCommand', command, function(failure, result)
    if failure then return vim.notify(failure.message, vim.log.levels.WARN) end
    vim.lsp.util.open_floating_preview(vim.split(vim.trim(result.text), '\n'), 'lisp', { border = 'single' })
  end)
end

local function start()
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.workspace.codeLens = { refreshSupport = true }
  return vim.lsp.start_client({
    name = 'rewrite',
    cmd = vim.g.rewrite_command or { 'rewrite', 'lsp' },
    root_dir = vim.fn.getcwd(),
    capabilities = capabilities,
    handlers = { ['workspace/codeLens/refresh'] = show_results },
    on_exit = function() client_id = nil end,
  })
end

vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile' }, {
  pattern = { '*.ks', '*.kso', '*.rules' },
  callback = function()
    vim.bo.filetype = 'rewrite'
    vim.bo.syntax = 'lisp'
    vim.bo.commentstring = '; %s'
    vim.bo.omnifunc = 'v:lua.vim.lsp.omnifunc'
    vim.bo.tagfunc = 'v:lua.vim.lsp.tagfunc'
    vim.api.nvim_buf_create_user_command(0, 'RewriteOptimised', show_optimised, {})
    client_id = client_id or start()
    if client_id then vim.lsp.buf_attach_client(0, client_id) end
  end,
})
