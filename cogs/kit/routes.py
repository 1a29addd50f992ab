"""The custom id of every button, menu and modal.

Posted buttons outlive releases. A route whose arguments come to mean something else takes a new name, so
that an old button is refused as unknown and never acts wrongly.
"""

from enum import StrEnum, auto

PREFIX = "cs1"


class Route(StrEnum):
    DISMISS = auto()
    READ_NOTICE = auto()

    WIZARD = auto()
    RESUME = auto()
    BUILD_HERE = auto()
    GAME = auto()
    GO_TO = auto()
    CHOOSE = auto()
    FOCUS = auto()
    NUDGE = auto()
    RANDOM = auto()
    ROLL_STEP = auto()
    SET_ROLL_ASIDE = auto()
    SHORTCUT = auto()
    TYPE = auto()
    TYPED = auto()
    SET_SCORE = auto()
    ASK_NUMBERS = auto()
    NUMBERS = auto()
    ASK_BY_SCORE = auto()
    BY_SCORE = auto()
    ASK_FIND = auto()
    FIND = auto()
    PICK_STATS = auto()
    TAKE = auto()
    RAISE_ENTRIES = auto()
    READ_OPTION = auto()
    NUMBER_IN_HAND = auto()
    GIVE_NUMBER = auto()
    ASK_OWN = auto()
    WRITE_OWN = auto()
    REMOVE_OWN = auto()
    ASK_STEP_TEXTS = auto()
    STEP_TEXTS = auto()
    SKIP = auto()
    SUGGEST = auto()
    SUGGEST_REST = auto()
    OPEN_STEP = auto()
    RANDOM_BUILD = auto()
    UNDO_MOVE = auto()
    START_OVER = auto()
    ASK_DISCARD = auto()
    DISCARD = auto()
    FINISH = auto()

    SHEET = auto()
    SHEET_TAB = auto()
    SHEET_MORE = auto()
    SHEET_ROLL = auto()
    READ_ABOUT = auto()
    MORE_TO_READ = auto()
    OPEN_SHEET = auto()
    ORIGINS = auto()
    CHARACTERS = auto()
    EDIT_AGAIN = auto()
    EDITED = auto()
    USE = auto()
    RETIRE = auto()
    DELETE = auto()
    REOPEN = auto()
    UPDATE = auto()
    CANCEL_UPDATE = auto()

    SETUP_ROLE = auto()
    SETUP_LOG = auto()
    SETUP_GAMES = auto()
    SETUP_DEFAULT = auto()
    SETUP_SHARING = auto()
    SETUP_APPROVAL = auto()

    PARTIES = auto()
    PARTY = auto()
    OPEN_PARTY = auto()
    COMPARE = auto()
    LINEUP = auto()
    DELETE_PARTY = auto()

    ROSTER = auto()
    JOIN_THREAD = auto()
    APPROVE = auto()
    ASK_SEND_BACK = auto()
    SEND_BACK = auto()
    REVIEW_UPDATE = auto()
    APPROVE_UPDATE = auto()
    ASK_SEND_UPDATE_BACK = auto()
    SEND_UPDATE_BACK = auto()

    AWARD_PAGE = auto()
    AWARD_PICK = auto()
    AWARD = auto()
    LEVEL_UP = auto()
    LOG = auto()
    UNDOABLE = auto()
    ASK_UNDO = auto()
    UNDO = auto()

    SHOP = auto()
    SHELF = auto()
    OPEN_SHELF = auto()
    SHELVES = auto()
    ASK_SHOP_SEARCH = auto()
    SHOP_SEARCH = auto()
    PREVIEW = auto()
    BUY = auto()
    ASK_BUY_OWN = auto()
    BUY_OWN = auto()
    BASKET = auto()
    BASKET_ADD = auto()
    BASKET_ADD_AGAIN = auto()
    BASKET_SUGGEST = auto()
    BASKET_REMOVE = auto()
    BASKET_EMPTY = auto()
    BASKET_BUY = auto()
    SWAPS = auto()
    PICK_SWAP = auto()
    SWAP = auto()
    REPICK = auto()
    TICK_REPICK = auto()
    CONFIRM_REPICK = auto()
    ASK_SWAP_OWN = auto()
    SWAP_OWN = auto()

    COUNTERS = auto()
    COUNTER_PAGE = auto()
    MOVE_COUNTER = auto()
    ASK_COUNTER = auto()
    COUNTER_TYPED = auto()
    UNDO_WOUNDS = auto()
    JUMP_TO_COUNTER = auto()
    ASK_CONSEQUENCE = auto()
    CONSEQUENCE = auto()
    REST = auto()
    REST_ACTION = auto()
    CONDITION_PAGE = auto()
    SWITCH_CONDITION = auto()
    KEEP_CONDITION = auto()

    BELONGINGS = auto()
    ITEM_PAGE = auto()
    ITEM = auto()
    ASK_NEW_ITEM = auto()
    NEW_ITEM = auto()
    NUDGE_ITEM = auto()
    ASK_EDIT_ITEM = auto()
    EDIT_ITEM = auto()
    ASK_GIVE = auto()
    GIVE = auto()
    HAND_OVER = auto()
    ITEM_AS_MEANT = auto()
    EQUIP_ITEM = auto()
    ASK_MONEY = auto()
    MONEY = auto()
    ASK_BUY_ITEM = auto()
    BUY_ITEM = auto()
    PAY_FOR_ITEM = auto()
    SHARE_LOOT = auto()

    TEXTS = auto()
    TEXT_PAGE = auto()
    ASK_TEXTS = auto()
    WRITE_TEXTS = auto()
    SHOW_TEXTS = auto()

    OWN_THINGS = auto()
    OWN_THING = auto()
    ASK_OWN_THING = auto()
    SAVE_OWN_THING = auto()
    SWITCH_OWN_THING = auto()
    ASK_REMOVE_OWN_THING = auto()
    REMOVE_OWN_THING = auto()
    ASK_NPC_NUMBERS = auto()
    NPC_NUMBERS = auto()

    ROLLS = auto()
    ROLL = auto()
    ASK_ROLL_TERMS = auto()
    ROLL_TERMS = auto()
    ROLL_WITH_SKILL = auto()
    SEE_ROLL = auto()
    SHOW_ROLL = auto()
    ROLL_AGAIN = auto()
    LONG_ROLL_AGAIN = auto()

    ACTIONS = auto()
    USE_ACTION = auto()
    PAY_FOR_ACTION = auto()
    UNDO_ACTION = auto()
    APPLY_RESULT = auto()
    ASK_RESULT_TARGET = auto()
    RESULT_TARGETS = auto()
    APPLY_RESULT_TO = auto()

    TOPIC = auto()
    OPEN_TOPIC = auto()
    OPEN_RULES = auto()
    HOUSE = auto()
    OPEN_HOUSE = auto()
    HOUSE_RULE = auto()
    HOUSE_TYPED = auto()
    ASK_RESET = auto()
    RESET = auto()
    INSTALL = auto()
    UNINSTALL = auto()
    BUNDLED_ADD_ON = auto()
    CHANGE_ADD_ONS = auto()

    DOWNLOAD_OWN = auto()
    ASK_ERASE_OWN = auto()
    ERASE_OWN = auto()
    DOWNLOAD_SERVER = auto()
    ASK_ERASE_SERVER = auto()
    ERASE_SERVER = auto()

    def __call__(self, *arguments: int | str) -> str:
        """The custom id of a control that calls this route's handler with these arguments."""
        parts = [PREFIX, self.value]
        for argument in arguments:
            if isinstance(argument, str):
                parts.append(argument)
            else:
                parts.append(str(int(argument)))  # int() writes a bool as 0 or 1
        return ":".join(parts)


def made_unique(custom_id: str, mark: int | str) -> str:
    """Another id for the same route and arguments. Two controls in a message may not share one."""
    return f"{custom_id}~{mark}"


def marks_of(custom_id: str) -> list[str]:
    """All that `made_unique` has added to an id, in order."""
    return custom_id.split("~")[1:]


def parse(custom_id: str) -> tuple[str, list[str]]:
    """The route's name and arguments. The name is empty for an id that is not ours."""
    prefix, *rest = custom_id.partition("~")[0].split(":")
    if prefix != PREFIX or not rest:
        return "", []
    return rest[0], rest[1:]
