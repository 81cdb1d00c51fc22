"""What `cmake --install` and CPack give, from the build in $NINEFOLD_BUILD."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NINEFOLD_BUILD", ROOT / "build")).resolve()


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def example(language):
    """The manual's block of code in that language."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[1]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after installing, so that no path may be baked in."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def library(prefix):
    return next(prefix.rglob("libninefold.so"))


@pytest.fixture(scope="module")
def commands(prefix):
    """The options that each command's help names."""
    program = prefix / "bin/ninefold"
    listing = run(program, "--help").partition("Commands:")[2].partition("Examples:")[0]
    helps = {name: run(program, name, "--help") for name in re.findall(r"^  (\w+)", listing, re.M)}
    assert "solve" in helps
    return {
        name: set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M))
        for name, text in helps.items()
    }


@pytest.fixture(params=["C", "CXX"])
def consumer(request, prefix, tmp_path):
    """The language, the manual's example as a file, and what it must print."""
    source = tmp_path / ("main.c" if request.param == "C" else "main.cc")
    source.write_text(example("c" if request.param == "C" else "cpp"))
    if request.param == "C":
        return "C", source, example("text")
    program = prefix / "bin/ninefold"
    made = run(program, "generate", "-n", "3", "--level", "hard", "--seed", "1")
    return (
        "CXX",
        source,
        run(program, "canon", "--fields", "level,minlex", "--no-header", input=made),
    )


def test_find_package(prefix, consumer, tmp_path):
    language, source, expected = consumer
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.22)\nproject(app {language})\n"
        f"add_executable(app {source.name})\n{example('cmake')}"
    )
    run(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        tmp_path,
        "-B",
        tmp_path / "b",
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    run("cmake", "--build", tmp_path / "b")
    assert run(tmp_path / "b/app") == expected


def test_pkg_config(library, consumer, tmp_path):
    language, source, expected = consumer
    folder = library.parent
    paths = {"PKG_CONFIG_PATH": str(folder / "pkgconfig"), "LD_LIBRARY_PATH": str(folder)}
    environment = os.environ | paths
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "ninefold", env=environment))
    compiler = ["cc", "-std=c99"] if language == "C" else ["c++", "-std=c++20"]
    run(
        *compiler,
        "-Wall",
        "-Wextra",
        "-pedantic",
        "-Werror",
        source,
        *flags,
        "-o",
        tmp_path / "app",
    )
    assert run(tmp_path / "app", env=environment) == expected


def test_the_library_shows_nothing_of_its_dependencies(prefix, library):
    headers = list((prefix / "include/ninefold").iterdir())
    includes = [name for h in headers for name in re.findall(r"#include .(.*).", h.read_text())]
    assert {name for name in includes if "/" in name} == {"ninefold/types.h"}
    symbols = run(
        "nm", "--dynamic", "--defined-only", "--demangle", "--format=just-symbols", library
    )
    assert "ninefold_version" in symbols.split()
    assert [s for s in symbols.splitlines() if not re.match(r"ninefold(_[a-z]|::[A-Z])", s)] == []
    assert not re.search("archive|cairo|curses", run("readelf", "--dynamic", library))


def test_the_man_page_has_every_option(prefix, commands):
    page = prefix / "share/man/man1/ninefold.1"
    shown = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou", page], capture_output=True, text=True
    )
    assert shown.stderr == ""
    sections = dict(
        re.findall(r"^   ninefold (\w+) \[(.*?)(?=^ {0,3}\S)", shown.stdout, re.M | re.S)
    )
    for name, options in commands.items():
        assert options - {"--help"} <= set(re.findall(r"--[\w-]+", sections[name]))


def test_bash_completes(prefix, commands):
    def complete(*words):
        script = """source "$0"; compopt() { echo "$2"; }
            COMP_WORDS=(ninefold "$@") COMP_CWORD=$#; _ninefold; echo "${COMPREPLY[@]}" """
        path = prefix / "share/bash-completion/completions/ninefold"
        return set(run("bash", "-c", script, path, *words).split())

    assert complete("so") == {"solve"}
    assert complete("generate", "--level", "e") == {"easy", "extreme"}
    assert complete("solve", "--format", "=", "j") == {"jsonl"}
    assert complete("solve", "puz") == complete("solve", "-o", "") == {"default"}
    assert complete("solve", "--threads", "") == set()
    for name, options in commands.items():
        assert complete(name, "--") == options


def test_zsh_completes(prefix, commands):
    script = """_arguments() { print -rl -- "$@" }; words=(ninefold $1 --) CURRENT=3; source $0"""
    for name, options in commands.items():
        specs = run("zsh", "-fc", script, prefix / "share/zsh/site-functions/_ninefold", name)
        assert set(re.findall(r"^\*?(--[\w-]+)=?\[", specs, re.M)) == options


def test_the_debian_package(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("ninefold_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for name in ("libtbb", "libabsl", "libarchive", "libstdc++", "fonts-dejavu-core"):
        assert name in depends
    # Where Cairo is linked statically, the program needs Cairo's own libraries instead.
    assert "libcairo" in depends or ("libfontconfig" in depends and "libpixman" in depends)
    contents = run("dpkg-deb", "--contents", package)
    for path in (
        "bin/ninefold",
        "include/ninefold/ninefold.h",
        "share/zsh/vendor-completions/_ninefold",
    ):
        assert f"./usr/{path}\n" in contents


def test_pips_advice_names_every_package_of_the_build():
    lines = map(str.split, (ROOT / "scripts/packages.txt").read_text().splitlines())
    needed = {name for line in lines if line[:1] == ["build"] for name in line[1:]}
    assert needed
    assert needed <= set((ROOT / "pyproject.toml").read_text().split())
