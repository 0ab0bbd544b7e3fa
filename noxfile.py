"""The project's checks. `nox` runs all but the benchmark."""

import nox

nox.options.sessions = ["lint", "types", "scripts", "tests", "docs", "lowest"]

#: Quick tests that between them use each dependency.
QUICK = [
    "tests/cli/test_commands.py",
    "tests/geometry/test_hexpaths.py",
    "tests/scenario/test_refusals.py",
    "tests/study/test_running.py::test_results_are_the_same_on_a_dask_cluster",
    "tests/study/test_stats.py",
    "tests/test_gym.py",
    "tests/test_gym_fleets.py",
    "tests/test_plugins.py",
    "tests/test_reading.py",
    "tests/web/test_playing.py",
]


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests."""
    session.install("-e", ".[test]")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, and that imports run one way."""
    session.install("-e", ".", "ruff", "import-linter")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source's types, strictly."""
    session.install("-e", ".[dev]")
    session.run("mypy")


@nox.session(venv_backend="none")
def scripts(session: nox.Session) -> None:
    """Lint the table's JavaScript, and check its types from its JSDoc. It needs Node.js."""
    session.run("npm", "ci", "--no-audit", "--no-fund", silent=True)
    session.run("npm", "run", "check")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual in docs/_build, with warnings as errors."""
    session.install("-e", ".[docs]")
    session.run("sphinx-build", "-W", "--keep-going", "-q", "docs", "docs/_build")


@nox.session(venv_backend="venv")
def lowest(session: nox.Session) -> None:
    """Run a quick part of the tests with the lowest stated version of each dependency."""
    project = nox.project.load_toml("pyproject.toml")["project"]
    extras = project["optional-dependencies"]
    stated = [*project["dependencies"], *extras["dask"], *extras["pettingzoo"], *extras["web"]]
    pinned = [requirement.replace(">=", "==") for requirement in stated]
    session.install("--no-compile", "-e", ".", "httpx", "hypothesis", "pytest", *pinned)
    session.run("navalwar", "--help", silent=True)
    for command in ("compare", "play", "replay", "rules", "scenarios", "check", "new-ruleset"):
        session.run("navalwar", command, "--help", silent=True)
    session.run("pytest", "-q", *(session.posargs or QUICK))


@nox.session
def bench(session: nox.Session) -> None:
    """Measure speed and memory against python-chess, which only the benchmark imports."""
    session.install(".", "chess")
    session.run("python", "benchmarks/speed.py", *session.posargs)
