// Assertions for the C tests.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cavelight.h"

#define CHECK(condition)                                                                   \
  do {                                                                                     \
    if (!(condition)) {                                                                    \
      fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, cvl_last_error()); \
      exit(1);                                                                             \
    }                                                                                      \
  } while (0)

#define OK(call) CHECK((call) == CVL_OK)
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(cvl_last_error(), text))
