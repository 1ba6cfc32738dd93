"""The parts of tools/cutover-test. They build on the recordings, and their walker, beside the checkout."""

import os
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("SLUICE_SHARED") or PROJECT.parent / "shared")

sys.dont_write_bytecode = True
sys.path.append(str(SHARED / "conformance"))
