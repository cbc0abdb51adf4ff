"""The child process that runs llama.cpp: it answers pickled calls on its standard input until that closes."""

import os
import pickle
import signal
import sys

from tallyroom.models.errors import ModelError
from tallyroom.models.llama_context import LlamaContext


def serve(path: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    # Native code may print, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    context = None
    while True:
        try:
            number, method, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            context = context or LlamaContext(path)
            outcome = getattr(context, method)(*arguments)
        except ModelError as error:
            outcome = error
        pickle.dump((number, outcome), replies)
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
