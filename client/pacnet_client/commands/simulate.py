"""`pacnet simulate FILE`"""

import argparse
import json
from pathlib import Path

from pacnet_client.offline.simulate import simulate
from pacnet_shared.errors import BadData, PacnetError


def run(args: argparse.Namespace) -> int:
    try:
        result = simulate(json.loads(Path(args.file).read_bytes()))
    except OSError as error:
        raise PacnetError(f"cannot read {args.file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise PacnetError(f"{args.file} is not JSON: {error}") from None
    except BadData as error:
        raise PacnetError(f"{args.file}: {error}") from None
    print(json.dumps(result))
    return 0
