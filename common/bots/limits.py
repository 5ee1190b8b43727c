"""How much time and memory a bot may take, and what its author is told when it takes more."""

TIME_LIMIT = 5.0  # seconds that a bot may take to load, and then for each answer
THINKING_LIMIT = 15.0  # seconds for all its answers on one level of a contest
MEMORY_LIMIT = 500  # MB, for a bot and the processes that it starts, together

TOO_SLOW = f"it gave no answer in {TIME_LIMIT:g} seconds. Is there a loop that never ends?"
TOO_SLOW_IN_ALL = f"it is too slow: a table allows {THINKING_LIMIT:g} seconds of thinking for a level"
OUT_OF_MEMORY = f"it needed more than {MEMORY_LIMIT} MB of memory. Is there a list that never stops growing?"
