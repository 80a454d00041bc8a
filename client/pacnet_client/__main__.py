import sys

from pacnet_client.cli import main

sys.exit(main())
