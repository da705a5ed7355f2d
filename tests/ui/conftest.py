import pytest

from tests.support.screen import Screen


@pytest.fixture
def vault(fast):
    """Ilya is wounded and ill, in smoke: -6 on everything."""
    fast.do("""
        add Ilya hp=20 skills="Lockpicking skilled, Stealth expert, Sword basic"
        add Bram hp=24 skills="Lockpicking trained, Sword expert"
        add Guard hp=10 npc skills="Spear trained"
        damage Ilya 8
        condition Ilya ill
        scene Vault
        consequence Smoke -1
    """)
    return fast


@pytest.fixture
def screen(vault):
    return Screen(vault)
