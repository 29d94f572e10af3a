import sys
from pathlib import Path

# The commands are scripts, which find their modules beside them.
sys.path.append(str(Path(__file__).resolve().parents[2] / "book"))
