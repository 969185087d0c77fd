import os
import stat
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from commands import autofold
from sample_project import browsing, write_files, write_library


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with browsing(write_library(tmp_path_factory.mktemp("library"))) as (address, process):
        yield urlsplit(address), process


def get(address, path, **headers):
    connection = HTTPConnection(address.hostname, address.port)
    connection.request("GET", address.path + path, headers=headers)
    return connection.getresponse()


def test_the_server_listens_on_loopback_alone(served):
    address, process = served
    listening = [socket.laddr for socket in psutil.Process(process.pid).net_connections() if socket.status == "LISTEN"]
    assert listening == [("127.0.0.1", address.port)]


def test_the_server_keeps_sources_from_other_sites(served):
    address, _ = served
    response = get(address, "files/0.js")
    assert response.status == 200
    assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert get(address, "", Host=f"localhost:{address.port}").status == 200
    assert get(address, "", Host=f"localhost.invalid:{address.port}").status == 403


@pytest.mark.parametrize(
    "path",
    ["static/../index.py", "examples/com/example/lending/Tour.java", "files/999.js", "files/-1.js", "files/"],
)
def test_the_server_serves_nothing_but_its_site(served, path):
    assert get(served[0], path).status == 404


@pytest.mark.parametrize("name", ["", "index.html", "files/0.js", "static/main.js"])
def test_a_request_without_the_secret_is_refused(served, name):
    address, _ = served
    secret = address.path.strip("/")
    for start in "/", "/./", f"/{secret[:-1]}/", f"/{secret}0/", f"/?{secret}/":
        response = get(address._replace(path=start), name)
        assert response.status == 403
        assert secret.encode() not in response.read()
    assert get(address, name).status == 200


def test_the_browser_is_told_to_pass_the_secret_to_nobody(served):
    headers = get(served[0], "").headers
    assert (headers["Referrer-Policy"], headers["Set-Cookie"]) == ("no-referrer", None)


def test_with_a_port_links_outlive_a_restart_and_open_one_project(tmp_path):
    def address_of(folder, *options):
        with browsing(folder, *options, environment={"XDG_STATE_HOME": str(tmp_path / "state")}) as (address, _):
            assert get(urlsplit(address), "").status == 200
            return urlsplit(address)

    one, other = (write_files(tmp_path / name, {"A.java": "class A {}"}) for name in ("one", "other"))
    passing = address_of(one)
    lasting = address_of(one, "--port", passing.port)
    assert passing != lasting == address_of(one, "--port", passing.port) != address_of(other, "--port", passing.port)

    key = tmp_path / "state/autofold/browse-key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    key.chmod(0o644)
    assert address_of(one, "--port", passing.port) != lasting
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_a_file_that_becomes_a_link_while_it_is_served_is_not_followed(tmp_path):
    write_files(tmp_path, {"project/A.java": "class A {}", "Outside.java": "class Confidential {}"})
    with browsing(tmp_path / "project") as (address, _):
        (tmp_path / "project/A.java").unlink()
        (tmp_path / "project/A.java").symlink_to(tmp_path / "Outside.java")
        script = get(urlsplit(address), "files/0.js").read()
    assert b"Confidential" not in script
    assert b"a link that leaves the folder" in script


def test_a_port_in_use_is_reported(served, tmp_path):
    _, messages = autofold("browse", write_library(tmp_path), "--no-open", "--port", served[0].port, status=1)
    assert f"cannot listen on port {served[0].port}" in messages


@pytest.mark.parametrize("output", ["mine", "mine/index.html"])
def test_output_never_overwrites_what_it_did_not_make(tmp_path, output):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("precious")
    _, messages = autofold("browse", write_library(tmp_path / "library"), "--output", tmp_path / output, status=1)
    assert "was not made by" in messages
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["precious"]


def test_output_replaces_its_own_site_and_leaves_additions_alone(tmp_path):
    library, site = write_library(tmp_path / "library"), tmp_path / "site"
    assert autofold("browse", library, "--output", site)[0] == f"{site}/index.html\n"
    (site / "files/notes.js").write_text("mine")
    autofold("browse", library / "examples", "--output", site)
    assert sorted(path.name for path in (site / "files").iterdir()) == ["0.js", "notes.js"]


@pytest.mark.parametrize("link", ["files", "static", "index.html", "files/0.js", "static/main.js"])
def test_output_never_writes_through_a_link(tmp_path, link):
    mine, site = {"0.js": "precious", "7.js": "precious", "main.js": "precious"}, tmp_path / "site"
    write_files(tmp_path, {"project/A.java": "class A {}", "site/.autofold-site": ""})
    write_files(tmp_path / "mine", mine)
    is_folder = "." not in link
    (site / link).parent.mkdir(exist_ok=True)
    (site / link).symlink_to(tmp_path / ("mine" if is_folder else "mine/0.js"))
    _, messages = autofold("browse", tmp_path / "project", "--output", site, status=int(is_folder))
    assert {path.name: path.read_text() for path in (tmp_path / "mine").iterdir()} == mine
    assert (f"{site / link} is a link" in messages) == is_folder


def test_an_unreadable_file_or_an_odd_name_does_not_stop_the_site(tmp_path):
    (tmp_path / "Binary.java").write_bytes(bytes(range(256)) * 8)
    (tmp_path / os.fsdecode(b"Caf\xe9.java")).write_text("class Cafe {}")
    _, messages = autofold("browse", tmp_path, "--output", tmp_path / "site", status=1)
    assert "Binary.java: a binary file" in messages
    assert "Binary.java: a binary file" in (tmp_path / "site/index.html").read_text()
    assert "Cafe" in (tmp_path / "site/files/0.js").read_text()
