#include "tests/system/support/sticks.h"

#include "tests/support/hard_pictures.h"
#include "tests/system/support/system.h"

void stick_make(const char *name, const char *table, const char *format, const char *fill)
{
    run("set -e; PATH=$PATH:/sbin; picture() { echo '" FLAT_SVG(
            "'$2'") "' >\"$1\"; }; "
                    "rm -f /run/stick; truncate -s 8M /run/stick; table='%s'; "
                    "[ -z \"$table\" ] || printf \"$table\" | sfdisk -q /run/stick; "
                    "disk=$(losetup -Pf --show /run/stick); "
                    "for part in $disk${table:+p*}; do %s $part >/dev/null; done; "
                    "mount $part /mnt; (cd /mnt; %s); umount /mnt; losetup -d $disk; "
                    "dd if=/run/stick of=/host/%s.img bs=1M status=none",
        table ?: "", format, fill, name);
}
