"""Installs from conda-forge. As a program: python -m autograder.conda VERSION FOLDER [PLATFORM]

It is here, and not in coursepack, because setup.sh needs it on Gradescope. It needs py-rattler,
which students do not have.
"""

import asyncio
import subprocess
import sys
from pathlib import Path


def install_packages(wanted: list[str], prefix: Path, platform: str | None = None) -> None:
    """For this machine, unless a `platform` such as win-64 is named."""
    from rattler import Platform, VirtualPackage, install, solve

    async def fetch() -> None:
        target = Platform(platform) if platform else Platform.current()
        machine = [] if platform else VirtualPackage.detect()
        records = await solve(
            ["conda-forge"], wanted, platforms=[target, "noarch"], virtual_packages=machine
        )
        await install(records, prefix, platform=target, show_progress=sys.stderr.isatty())

    asyncio.run(fetch())


def install_python(version: str, prefix: Path, platform: str | None = None) -> None:
    """The newest release of `version`."""
    # The build's name keeps out the free-threaded and debugging variants.
    wanted = [f"python {version}.*", f"python_abi * *_cp{''.join(version.split('.')[:2])}"]
    install_packages(wanted, prefix, platform)
    if not platform:  # a confined submission cannot save what it compiles
        command = ["-I", "-m", "compileall", "-qq", "-x", "/(tests?|idlelib|site-packages)/"]
        library = next(prefix.glob("lib/python3*/os.py")).parent
        subprocess.run([prefix / "bin" / "python", *command, library], check=False)


if __name__ == "__main__":
    install_python(sys.argv[1], Path(sys.argv[2]), *sys.argv[3:])
