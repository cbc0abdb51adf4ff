"""Quantises a GGUF file to Q4_K_M in a child process, since llama.cpp's call can't be interrupted."""

import ctypes
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job
from tallyroom.models.pipes import NO_CONSOLE

_POLL_SECONDS = 0.2
_TENSOR_COUNTER = re.compile(r"^\[ *(\d+)/ *(\d+)\]", re.MULTILINE)


def quantize(source: Path, target: Path, job: Job) -> None:
    command = [sys.executable, "-P", "-m", __name__, str(source), str(target)]
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        with (
            log.open("wb") as sink,
            subprocess.Popen(command, stdout=sink, stderr=sink, creationflags=NO_CONSOLE) as child,
        ):
            try:
                while not _has_ended(child):
                    done, total = [("0", "1"), *_TENSOR_COUNTER.findall(log.read_text(errors="replace"))][-1]
                    job.report("Compressing the model", int(done) / int(total))
            finally:
                child.kill()
        if child.returncode:
            raise ModelError(
                "The model could not be compressed. Check that the disk has room.",
                log.read_text(errors="replace")[-2000:],
            )


def _has_ended(child: subprocess.Popen[bytes]) -> bool:
    try:
        child.wait(_POLL_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _main(source: str, target: str) -> int:
    import llama_cpp

    settings = llama_cpp.llama_model_quantize_default_params()
    settings.ftype = llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_K_M
    return int(llama_cpp.llama_model_quantize(os.fsencode(source), os.fsencode(target), ctypes.pointer(settings)))


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
