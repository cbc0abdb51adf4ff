"""The child process that runs llama.cpp; see llama.py."""

import sys

from tallyroom.models.child import serve
from tallyroom.models.llama_context import LlamaContext

if __name__ == "__main__":
    serve(lambda: LlamaContext(sys.argv[1]))
