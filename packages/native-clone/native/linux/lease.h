#pragma once

#include "../posix/posix.h"

// Asks for a lease of the type F_RDLCK or F_WRLCK, which lasts until the file is closed. See fcntl(2).
bool requestLease(const File& file, int type);
