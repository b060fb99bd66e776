import codecs
import re
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.settings import Settings, variable
from bot.settings.loading import ignored_settings, load
from tests.bot.front_door import TOKEN

pytestmark = pytest.mark.usefixtures("home")
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def save(text):
    Path(".env").write_bytes(text.encode() if isinstance(text, str) else text)


def complaint():
    with pytest.raises(SetupError) as caught:
        load(Settings)
    return str(caught.value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "utf-32"),
        (b"", "cp1252"),
    ],
)
def test_env_is_read_however_it_was_saved(mark, encoding, line_end):
    save(mark + f"DISCORD_TOKEN=“{TOKEN}”{line_end}HEARTS_DATABASE=cœurs.db".encode(encoding))
    settings = load(Settings)
    assert settings.discord_token.get_secret_value() == TOKEN
    assert settings.database == Path("cœurs.db")


@pytest.mark.parametrize("name", ["x€.db", "é.db", "😀.db", "черви.db", "红心.db"])
def test_utf8_is_never_taken_for_another_encoding(name):
    save(f"DISCORD_TOKEN={TOKEN}\u200b\nHEARTS_DATABASE={name}")
    assert load(Settings).database == Path(name)


@pytest.mark.parametrize(("comment", "encoding"), [("für", "cp850"), ("トークン、", "cp932")])
@pytest.mark.parametrize("token", ["x", "xy"])  # an even number of bytes could pass for UTF-16
def test_a_comment_in_another_code_page_does_no_harm(comment, encoding, token):
    save(f"# {comment}\nDISCORD_TOKEN={token}".encode(encoding))
    assert load(Settings).discord_token.get_secret_value() == token


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=x\n" + "HEARTS_DATABASE=черви.db\r\n".encode("utf-16-le"),
        b"DISCORD_TOKEN=x\n" + "HEARTS_DATABASE=hearts.db\r\n".encode("utf-16"),
        "DISCORD_TOKEN=x\n".encode("utf-16") + b"HEARTS_PACE=2",
    ],
)
def test_a_mix_of_encodings_that_cannot_be_read_is_refused(content):
    save(content)
    assert complaint().endswith(".env. Save it again as UTF-8.")


@pytest.mark.parametrize("start", [EXAMPLE.read_bytes(), b"HEARTS_PACE=2\n", b"HEARTS_PACE=2 \n"])
def test_a_token_that_powershell_appended_is_read(start):
    save(start + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))
    assert load(Settings).discord_token.get_secret_value() == TOKEN
    assert ignored_settings() == []


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'  # mine",
        "DISCORD_TOKEN=‘{}’",
        "  DISCORD_TOKEN = {}\t",
        "DISCORD_TOKEN=\xa0{}\u200b",
        "DISCORD_TOKEN={} # mine",
        "export DISCORD_TOKEN={}",
        "$env:DISCORD_TOKEN = '{}'",
        '"DISCORD_TOKEN={}" ',
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN=" Bot  {} "',
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_a_token_is_read_however_it_was_typed(line):
    save(line.format(TOKEN))
    assert load(Settings).discord_token.get_secret_value() == TOKEN


def test_a_quoted_windows_path_keeps_its_backslashes():
    save('DISCORD_TOKEN=x\nHEARTS_DATABASE="C:\\new #1\\table.db"')
    assert str(load(Settings).database) == "C:\\new #1\\table.db"


def test_a_tilde_means_the_home_folder():
    save("DISCORD_TOKEN=x\nHEARTS_DATABASE=~/hearts.db")
    assert load(Settings).database == Path.home() / "hearts.db"


@pytest.mark.parametrize("typed", ["$HOME", "${HOME}", "$env:HOME", "%USERPROFILE%", "$DATA"])
def test_a_variable_in_a_path_is_filled_in(typed):
    save(f"DISCORD_TOKEN=x\nDATA=~\nHEARTS_DATABASE={typed}/hearts.db\nHEARTS_BACKUPS={typed}/old")
    settings = load(Settings)
    assert (settings.database, settings.backups) == (Path.home() / "hearts.db", Path.home() / "old")


def test_games_that_are_already_in_a_folder_called_home_stay_there():
    save("DISCORD_TOKEN=x\nHEARTS_DATABASE=$HOME/hearts.db")
    Path("$HOME").mkdir()
    Path("$HOME/hearts.db").touch()
    assert load(Settings).database == Path("$HOME/hearts.db")
    (warning,) = ignored_settings()
    assert "$HOME/hearts.db'. It goes on being used." in warning


@pytest.mark.parametrize(
    "typed", ["9000", "9.000", "9,000", "9 000", "9\u202f000", "9'000", "9000.0"]
)
def test_thousands_are_read_however_they_are_separated(typed):
    save(f"DISCORD_TOKEN=x\nHEARTS_TABLE_LIMIT={typed}\nHEARTS_METRICS_PORT={typed}")
    settings = load(Settings)
    assert (settings.table_limit, settings.metrics_port) == (9000, 9000)


def test_an_empty_value_leaves_the_default():
    save('DISCORD_TOKEN=x\nHEARTS_PACE=\nHEARTS_DATABASE=""\nHEARTS_METRICS_PORT= # off')
    settings = load(Settings)
    assert (settings.pace, settings.database.name, settings.metrics_port) == (1, "hearts.db", None)


def test_arguments_win_over_the_environment_and_that_over_the_file(monkeypatch):
    save("DISCORD_TOKEN=saved\nHEARTS_PACE=1\nHEARTS_LOG_LEVEL=error")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("HEARTS_PACE", "2")
    monkeypatch.setenv("HEARTS_LOG_LEVEL", '"DEBUG"')
    settings = Settings(pace=3)
    assert (settings.pace, settings.log_level) == (3, "debug")
    assert settings.discord_token.get_secret_value() == "saved"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", f"{TOKEN} and more"),
        ("DISCORD_TOKEN", f"{TOKEN}…"),
        ("HEARTS_PACE", TOKEN),
        ("HEARTS_PACE", "1,5"),
        ("HEARTS_PACE", "-1"),
        ("HEARTS_PACE", "nan"),
        ("HEARTS_DATABASE", ":memory:"),
        ("HEARTS_DATABASE", "$NO_SUCH_FOLDER/games.db"),
        ("HEARTS_DATABASE", "$(pwd)/games.db"),
        ("HEARTS_DATABASE", "`pwd`/games.db"),
        ("HEARTS_BACKUPS", "off"),
        ("HEARTS_BACKUPS", "%NO_SUCH_FOLDER%"),
        ("HEARTS_TABLE_LIMIT", "1.5"),
        ("HEARTS_LOG_LEVEL", "loud"),
        ("HEARTS_METRICS_PORT", "70000"),
        ("HEARTS_METRICS_HOST", "localhost:9464"),
        ("HEARTS_API_URL", "localhost:8080/api/v10"),
        ("HEARTS_API_URL", "http://localhost:port"),
        ("HEARTS_GATEWAY_URL", TOKEN),
    ],
)
def test_a_bad_setting_is_named_and_its_value_never_repeated(name, value):
    save(f"DISCORD_TOKEN={TOKEN}\n{name}={value}")
    assert complaint().startswith(f"{name} should be ")
    assert value not in complaint()
    assert TOKEN not in complaint()


def test_every_bad_setting_is_named_at_once():
    save("HEARTS_PACE=fast\nHEARTS_LOG_LEVEL=loud")
    assert {"DISCORD_TOKEN", "HEARTS_PACE", "HEARTS_LOG_LEVEL"} <= set(complaint().split())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HEARTS_DATABSE", "HEARTS_DATABASE"),
        ("HEART_DATABASE", "HEARTS_DATABASE"),
        ("HEARTS_DISCORD_TOKEN", "DISCORD_TOKEN"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("TOKEN", "DISCORD_TOKEN"),
    ],
)
def test_a_mistyped_name_is_pointed_out(typed, meant):
    save(f"{typed}=x\nPOSTGRES_USER=not-ours")
    assert ignored_settings() == [f"{typed} is not a setting and is ignored. Did you mean {meant}?"]


def test_a_mistyped_name_in_the_environment_is_pointed_out(monkeypatch):
    monkeypatch.setenv("HEARTS_PASE", "2")
    assert "Did you mean HEARTS_PACE?" in complaint()


def test_a_token_on_a_line_by_itself_is_pointed_at_but_not_shown():
    save(f"DISCORD_TOKEN=\n{TOKEN}")
    assert "Line 2 of .env" in complaint()
    assert TOKEN not in complaint()


def test_a_file_that_notepad_named_env_txt_is_noticed():
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert ".env.txt is not read: rename it to .env." in complaint()


def test_an_old_token_in_the_environment_is_pointed_out(monkeypatch):
    save("DISCORD_TOKEN=new")
    monkeypatch.setenv("DISCORD_TOKEN", "old")
    assert ignored_settings() == [
        "The DISCORD_TOKEN in .env is ignored: the environment has another."
    ]


def test_the_example_holds_every_setting_with_a_valid_value():
    text = EXAMPLE.read_text().replace("#HEARTS_", "HEARTS_").replace("TOKEN=", "TOKEN=x")
    save(text)
    assert set(re.findall(r"(?m)^(\w+)=", text)) == set(map(variable, Settings.model_fields))
    assert load(Settings).model_fields_set == set(Settings.model_fields)
