# A file that the config names and that does not exist stops the targets that need it, and only those.

import re

from veg2vec.config.paths import missing_paths

MISSING_PATHS = missing_paths(CONFIG)


if MISSING_PATHS:

    rule refuse_missing_file:
        """Never runs. Left alone, Snakemake would not name the key, and would keep any older results in silence."""
        input:
            refuse_unless_made,
        output:
            "{path}",
        wildcard_constraints:
            path="|".join(map(re.escape, MISSING_PATHS)),
