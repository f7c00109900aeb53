// A hash table of formatted keys: calls into the C library, and malloc.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 1024 };

unsigned long lookup(unsigned long seed) {
  char *table[SLOTS] = {0}, key[32];
  unsigned long found = 0;
  for (unsigned long i = 0; i < 500; i++) {
    snprintf(key, sizeof key, "key-%lu", (seed + i * i) % 701);
    unsigned slot = 5381;
    for (char *at = key; *at; at++) slot = slot * 33 + *at;
    while (table[slot %= SLOTS] && strcmp(table[slot], key)) slot++;
    if (table[slot]) found++;
    else table[slot] = strdup(key);
  }
  for (int slot = 0; slot < SLOTS; slot++) free(table[slot]);
  return found;
}
