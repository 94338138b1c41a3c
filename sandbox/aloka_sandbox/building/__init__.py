"""Turns uploads into programs that a sandbox can start."""

from aloka_sandbox.building.builder import Builder, Program
from aloka_sandbox.building.toolbox import Installed, LanguageOffError
from aloka_sandbox.languages.python_host import package_mount

__all__ = ["Builder", "Installed", "LanguageOffError", "Program", "package_mount"]
