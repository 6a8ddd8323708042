"""What `rewrite fmt` does to files. tests/syntax/format_test.cpp has the layout itself."""

import os
import resource
import subprocess

import pytest

LOOSE = b'; one\n( def  f String ( )\n"a\nb" )\n'
TIDY = b'; one\n(def f String ()\n  "a\nb")\n'


def fmt(*arguments, **options):
    return subprocess.run(["rewrite", "fmt", *arguments], capture_output=True, check=False, **options)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.ks"
    path.write_bytes(LOOSE)
    return path


def test_check_names_the_file_and_changes_nothing(file):
    done = fmt("--check", file)
    assert (done.returncode, done.stdout, file.read_bytes()) == (1, b"", LOOSE)
    assert b"a.ks is not formatted" in done.stderr
    assert fmt(file).returncode == 0
    assert file.read_bytes() == TIDY
    assert fmt("--check", file).returncode == 0


def test_standard_input_is_filtered():
    assert fmt("-", input=LOOSE).stdout == TIDY
    assert [fmt("--check", "-", input=text).returncode for text in (LOOSE, TIDY)] == [1, 0]
    done = fmt("-", input=b"(a")
    assert (done.returncode, done.stdout) == (1, b"")


@pytest.mark.parametrize("saved", [TIDY.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + TIDY, TIDY.rstrip()])
def test_other_ways_to_save_a_file_give_the_same_bytes(file, saved):
    file.write_bytes(saved)
    assert fmt("--check", file).returncode == 1
    assert fmt(file).returncode == 0
    assert file.read_bytes() == TIDY


@pytest.mark.parametrize("mistake", [b"(a", b"a)", b"(a]", b'"a', b"#| a", b"1x", b'"\\q"', b"\xe9", b"\0"])
def test_a_syntax_error_leaves_its_file_and_does_not_stop_the_next(file, mistake):
    broken = file.with_name("broken.ks")
    broken.write_bytes(LOOSE + mistake)
    done = fmt(broken, file)
    assert done.returncode == 1
    assert done.stderr.startswith(bytes(broken) + b":5:")
    assert (broken.read_bytes(), file.read_bytes()) == (LOOSE + mistake, TIDY)


def test_a_pipeline_is_not_taken_for_source(file):
    pipeline = b'[[phase]]\nname = "a"\n'
    file.write_bytes(pipeline)
    assert (fmt(file).returncode, file.read_bytes()) == (1, pipeline)


def test_a_missing_file_is_an_error(tmp_path):
    done = fmt(tmp_path / "absent.ks")
    assert done.returncode == 1
    assert b"cannot read" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_link_stays_and_its_file_keeps_its_mode_and_owner(file):
    link = file.with_name("link.ks")
    link.symlink_to(file.name)
    file.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(file, 1234, 4321)
    before = file.stat()
    assert fmt(link).returncode == 0
    assert link.is_symlink()
    assert file.read_bytes() == TIDY
    after = file.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


def test_a_formatted_file_is_not_written(file):
    file.write_bytes(TIDY)
    os.utime(file, (0, 0))
    assert fmt(file).returncode == 0
    assert file.stat().st_mtime == 0


def test_a_failed_write_leaves_the_file_whole(file):
    done = fmt(file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)))
    assert done.returncode == 1
    assert b"cannot write" in done.stderr
    assert file.read_bytes() == LOOSE
    assert list(file.parent.iterdir()) == [file]
