"""Setting house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.request import Request, reads, writes
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.rulebook import house_rules
from core_rules.rulebook.house_rules import Setting, Value, shown


@dataclass(frozen=True)
class HouseRule:
    setting: Setting
    """With the game's default as its value."""
    value: Value
    """As it is enforced, which may follow from another rule."""
    changed: bool


@dataclass(frozen=True)
class House:
    game: Game
    rules: list[HouseRule]

    def rule(self, token: str) -> HouseRule:
        for each in self.rules:
            if each.setting.token == token:
                return each
        raise Refusal(f"{self.game.name} no longer has that setting. Run /ruleset house again.")


@reads
def look(request: Request, typed_game: str | None) -> House | list[Game]:
    """A game's house rules, or where it is not clear which game, those to choose from."""
    request.require_admin()
    offered = request.games.offered()
    if typed_game is None and len(offered) > 1:
        return list(request.games.installed().values())
    return of_game.run(request, typed_game or next(iter(offered)))


@reads
def of_game(request: Request, typed_game: str) -> House:
    request.require_admin()
    game = request.games.find(typed_game)
    standard, house = request.games.standard(game.id) or game, request.server.house_rules.get(game.id, {})
    defaults, enforced = house_rules.settings(standard), house_rules.settings(game)
    return House(
        standard, [HouseRule(each, enforced[key].value, key in house) for key, each in defaults.items()]
    )


@writes
def change(request: Request, game_id: str, token: str, typed: str | bool) -> House:
    """Set one rule. Blank text puts it back to the default."""
    house = of_game.run(request, game_id)
    rule = house.rule(token)
    setting = rule.setting
    if isinstance(typed, bool) != isinstance(setting.value, bool):
        raise Refusal(f"{setting.label} has changed its kind. Run /ruleset house again.")
    values = {each.setting.key: each.value for each in house.rules if each.changed and each is not rule}
    if isinstance(typed, bool) or typed.strip():
        value = typed if isinstance(typed, bool) else setting.read(typed)
        if not _holds_anyway(house.game, values, setting, value):
            values[setting.key] = value
    _save(request, house.game, values)
    house = of_game.run(request, game_id)
    if (now := house.rule(token).value) != rule.value:
        request.log(
            f"changed a {house.game.name} house rule. {setting.label}: {shown(rule.value)} → {shown(now)}"
        )
    return house


def _holds_anyway(game: Game, others: Mapping[str, Value], setting: Setting, value: Value) -> bool:
    """Whether the value is the default, and no other house rule moves it."""
    return value == setting.value == house_rules.settings(house_rules.apply(game, others))[setting.key].value


@writes
def reset(request: Request, game_id: str) -> House:
    house = of_game.run(request, game_id)
    if any(each.changed for each in house.rules):
        _save(request, house.game, {})
        request.log(f"reset the house rules of {house.game.name}.")
    return of_game.run(request, game_id)


def _save(request: Request, game: Game, values: Mapping[str, Value]) -> None:
    house_rules.apply(game, values)  # refuses a game that nobody could play
    request.save_server(replace(request.server, house_rules={**request.server.house_rules, game.id: values}))
