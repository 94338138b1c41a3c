from tests.support.disks import small_disk  # noqa: F401
from tests.support.object_store import object_store  # noqa: F401
