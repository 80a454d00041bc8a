import sys

from pacnet_server.cli import main

sys.exit(main())
