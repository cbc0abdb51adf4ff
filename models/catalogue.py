"""The models that Tallyroom offers to download."""

from dataclasses import dataclass
from pathlib import Path

from tallyroom.models.home import models_folder

_OTHER_MEMORY_BYTES = 4_000_000_000


@dataclass(frozen=True)
class RemoteFile:
    name: str
    sha256: str | None = None
    """None where we know no hash ourselves; the file is then checked against the one that the hub states."""


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    summary: str
    licence: str
    repository: str
    revision: str
    files: tuple[RemoteFile, ...]
    """One GGUF file, a safetensors checkpoint that is converted on arrival, or an embedder's folder."""
    download_bytes: int
    installed_bytes: int
    for_tests: bool = False
    is_embedder: bool = False

    @property
    def path(self) -> Path:
        return models_folder() / (self.name if self.is_embedder else f"{self.name}.gguf")

    @property
    def installed(self) -> bool:
        return self.path.is_dir() if self.is_embedder else self.path.is_file()

    @property
    def is_checkpoint(self) -> bool:
        return not self.is_embedder and not self.files[0].name.endswith(".gguf")

    def fits(self, memory_bytes: int) -> bool:
        """Whether it runs beside the app, the embedder and the system on a computer with this much memory."""
        return self.installed_bytes + _OTHER_MEMORY_BYTES <= memory_bytes

    @property
    def offer(self) -> str:
        """What a person should know before agreeing to the download."""
        return (
            f"{self.title}: {self.summary} A download of {size_in_words(self.download_bytes)} from huggingface.co "
            f"({self.repository}), under the {self.licence} licence. None of your data is sent."
        )


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


_SMOLLM2_TOKENIZER = (
    RemoteFile("tokenizer.json", "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
    RemoteFile("tokenizer_config.json", "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
)

CATALOGUE = (
    Entry(
        name="qwen3-4b",
        title="Qwen3 4B Instruct",
        summary="the recommended model, for English and Chinese.",
        licence="Apache-2.0",
        repository="unsloth/Qwen3-4B-Instruct-2507-GGUF",
        revision="main",
        files=(RemoteFile("Qwen3-4B-Instruct-2507-Q4_K_M.gguf"),),
        download_bytes=2_500_000_000,
        installed_bytes=2_500_000_000,
    ),
    Entry(
        name="smollm2-1.7b",
        title="SmolLM2 1.7B Instruct",
        summary="small and quick, but weak at Chinese.",
        licence="Apache-2.0",
        repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision="31b70e2e869a7173562077fd711b654946d38674",
        files=(
            RemoteFile("config.json", "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
            *_SMOLLM2_TOKENIZER,
            RemoteFile("model.safetensors", "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
        ),
        download_bytes=3_424_887_180,
        installed_bytes=1_056_000_000,
    ),
    Entry(
        name="smollm2-135m",
        title="SmolLM2 135M Instruct",
        summary="for tests only; its answers are mostly wrong.",
        licence="Apache-2.0",
        repository="HuggingFaceTB/SmolLM2-135M-Instruct",
        revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
        files=(
            RemoteFile("config.json", "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
            *_SMOLLM2_TOKENIZER,
            RemoteFile("model.safetensors", "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
        ),
        download_bytes=271_169_733,
        installed_bytes=106_000_000,
        for_tests=True,
    ),
)
"""The chat models, best first: the first is the default."""

EMBEDDER = Entry(
    name="embedder",
    title="Multilingual MiniLM",
    summary="the search model, which finds passages by meaning as well as by words.",
    licence="Apache-2.0",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files=(
        RemoteFile("modules.json", "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"),
        RemoteFile("config.json", "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        RemoteFile("sentence_bert_config.json", "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"),
        RemoteFile("1_Pooling/config.json", "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
        RemoteFile("tokenizer.json", "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
        RemoteFile("tokenizer_config.json", "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b"),
        RemoteFile("special_tokens_map.json", "378eb3bf733eb16e65792d7e3fda5b8a4631387ca04d2015199c4d4f22ae554d"),
        RemoteFile("model.safetensors", "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    ),
    download_bytes=479_725_000,
    installed_bytes=479_725_000,
    is_embedder=True,
)
"""There is one place for an embedder, so `installed` is also true of one that came from a folder."""


def entry_named(name: str) -> Entry | None:
    return next((entry for entry in CATALOGUE if entry.name == name.lower()), None)
