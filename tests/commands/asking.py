"""Short questions about a game, so that an assertion fits on one line."""


def modifier(game, words="Tova Row"):
    return game.do(f"odds {words}")["modifier"]


def itemised(game, words="Tova Row"):
    return {it["label"]: it["value"] for it in game.do(f"odds {words}")["modifiers"]}


def target(game, words):
    return game.do(f"odds {words}")["target"]


def outcome(game, words):
    return game.do(f"check {words}")["outcome"]


def conditions(game, name="Tova"):
    return game.character(name)["conditions"]


def hits(game, name="Tova"):
    character = game.character(name)
    return character["hp"], character["max_hp"], character["temp_hp"]


def names(game, section="characters"):
    return [it["name"] for it in game.show()[section]]


def turn(game):
    shown = game.show()
    return shown["round"], shown["turn"]


def pass_turns(game, number):
    game.do("next\n" * number)
