import pytest

from tests.support.sharing import Server


@pytest.fixture
def vault(fast):
    """Ilya is wounded and ill, in smoke: -6 on everything, and secretly worse."""
    fast.write_adventure("# Vault\nThe key is fake.\n\n> Water runs under the door.")
    fast.do("""
        add Ilya hp=20 skills="Locks skilled, Sword trained 1d8"
        add Bram hp=24 skills="Haul expert"
        add Guard hp=77 npc
        scene Vault
        read-aloud
        damage Ilya 8
        condition Ilya ill
        consequence Smoke -1
        condition Ilya Cursed -4 secret
        clock Alarm 6
        thread Ring text="Bring it back"
    """)
    return fast


@pytest.fixture
def serve():
    servers = []

    def start(*arguments, **settings):
        servers.append(Server(*arguments, **settings))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            server.stop()


@pytest.fixture
def server(serve, vault):
    return serve(vault)
