import os
import subprocess
import sys
import threading

import pytest

from engine.computer.search import code_cache, warm_up


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(code_cache.ROOT_VARIABLE, str(tmp_path))
    code_cache.cache_directory.cache_clear()
    yield tmp_path
    code_cache.cache_directory.cache_clear()


@pytest.fixture
def module_to_compile(empty_cache, monkeypatch):
    """Stand a module of the test's own in for the compiled one."""

    def write(source):
        (empty_cache / "pretend_search.py").write_text(source)
        monkeypatch.syspath_prepend(empty_cache)
        monkeypatch.setattr(warm_up, "COMPILED_MODULE", "pretend_search")

    yield write
    sys.modules.pop("pretend_search", None)


def test_a_child_compiles_first_and_then_this_process_loads(module_to_compile, empty_cache):
    module_to_compile(
        "import os, pathlib\n"
        "marker = pathlib.Path(os.environ['NUMBA_CACHE_DIR'], 'compiled')\n"
        "IS_READY = marker.exists()\n"
        "marker.touch()\n"
    )
    warming = warm_up.WarmUp()
    warming.start()
    assert warming.wait(30)


def test_stopping_abandons_a_compile(module_to_compile, monkeypatch):
    module_to_compile("import time; time.sleep(600)")
    children, started, popen = [], threading.Event(), subprocess.Popen

    def watched(*arguments, **options):
        children.append(popen(*arguments, **options))
        started.set()
        return children[0]

    monkeypatch.setattr(subprocess, "Popen", watched)
    warming = warm_up.WarmUp()
    warming.start()
    assert started.wait(30)
    warming.stop()
    assert not warming.wait(30)
    assert children[0].returncode is not None


def test_a_search_that_cannot_load_is_logged_and_leaves_the_bot_running(module_to_compile, caplog):
    module_to_compile("raise ImportError('no compiler')")
    warming = warm_up.WarmUp()
    warming.start()
    assert not warming.wait(30)
    assert "will play as normal" in caplog.text


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("", None),
        ("raise OSError('no LLVM\\nsee the manual')", "compiling failed (OSError: no LLVM)"),
    ],
)
@pytest.mark.parametrize("attempt", [warm_up.check_search, warm_up.load_search])
def test_a_failed_compile_is_put_in_one_line(module_to_compile, attempt, source, reason):
    module_to_compile(source)
    assert attempt() == reason


def test_a_compile_that_kills_its_process_is_not_repeated_in_the_bot(module_to_compile, caplog):
    module_to_compile(f"import os\nif os.getpid() != {os.getpid()}: os._exit(137)\nIS_READY = True")
    warming = warm_up.WarmUp()
    warming.start()
    assert not warming.wait(30)
    assert "the compiler died (status 137)" in caplog.text
    assert "the compiler died (status 137)" in warm_up.check_search()


def test_an_unwritable_cache_directory_is_passed_over(empty_cache, monkeypatch):
    (empty_cache / "file").touch()
    monkeypatch.setenv(code_cache.ROOT_VARIABLE, str(empty_cache / "file"))
    directory = code_cache.cache_directory()
    assert directory.is_dir()
    assert not directory.is_relative_to(empty_cache)
