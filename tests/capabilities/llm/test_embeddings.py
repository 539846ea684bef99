import os
import signal
import socket

import pytest

from atlas.launcher import programs
from capabilities.llm import model_files
from tests.support.client import eventually
from tests.support.discovery import found, until_indexed
from tests.support.stack import temporary_stack


@pytest.fixture
def silent_hub():
    """Takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_atlas_searches_and_matches_by_words_while_the_model_downloads(silent_hub):
    env = {"ATLAS_EMBEDDING_MODEL": "atlas-tests/absent", "HF_ENDPOINT": silent_hub, "NO_PROXY": "127.0.0.1"}
    with temporary_stack(env | {"no_proxy": "127.0.0.1"}) as stack:
        merchant = stack.client()
        page = merchant.get("capabilities/", q="a coupon")
        offered = merchant.completed(merchant.say(merchant.thread(), "the inventory count is off")["run"])["result"]

        assert page["results"][0]["id"] == "shopify.create_discount"
        assert page["notice"] == "Searched by words only. The embedding model is still downloading."
        assert offered["choices"][0]["id"] == "catalog.stock"
        assert "words only" in offered["text"]
    eventually(lambda: not stack.pids(), timeout=10, what="the download to end with Atlas")


def test_a_folder_is_used_once_it_holds_a_model_and_a_killed_encoder_comes_back(owner, tmp_path):
    until_indexed(owner)
    with temporary_stack({"ATLAS_EMBEDDING_MODEL": str(tmp_path)}) as stack:
        merchant = stack.client()
        assert "lacks tokenizer.json" in merchant.get("capabilities/", q="audit")["notice"]

        files = model_files.files_in(model_files.folder_of(model_files.DEFAULT, programs.cache()))
        (tmp_path / "model.onnx").symlink_to(files.network)
        (tmp_path / "tokenizer.json").symlink_to(files.tokenizer)
        eventually(lambda: merchant.get("capabilities/", q="audit")["notice"] is None, pause=0.3)
        ranked = found(merchant, "things cost too little")
        [encoder] = stack.pids("encoder")
        os.kill(encoder, signal.SIGKILL)

        assert found(merchant, "things cost too little") == ranked
        assert stack.pids("encoder") not in ([], [encoder])
    assert stack.pids() == []
