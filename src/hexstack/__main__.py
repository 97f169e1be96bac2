import sys

from hexstack._command.cli import main

sys.exit(main())
