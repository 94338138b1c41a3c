"""Django's settings, all drawn from the environment. `docs/settings.md` lists the variables."""

from aloka.common_settings.broker import *  # noqa: F403
from aloka.common_settings.logs import *  # noqa: F403
from aloka.common_settings.machine import *  # noqa: F403
from aloka.settings.accounts import *  # noqa: F403
from aloka.settings.backends import *  # noqa: F403
from aloka.settings.limits import *  # noqa: F403
from aloka.settings.security import *  # noqa: F403
from aloka.settings.sign_in import *  # noqa: F403
from aloka.settings.web import *  # noqa: F403
