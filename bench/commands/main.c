// tool WORKLOAD REPEATS: a command with one workload in each of its object files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned long interpret(unsigned long), lookup(unsigned long), scan(unsigned long), sort(unsigned long);

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  unsigned long (*workload)(unsigned long) = sort;
  if (!strcmp(argv[1], "interpret")) workload = interpret;
  if (!strcmp(argv[1], "lookup")) workload = lookup;
  if (!strcmp(argv[1], "scan")) workload = scan;
  unsigned long total = 0;
  for (long repeat = atol(argv[2]); repeat > 0; repeat--) total += workload(repeat);
  printf("%lu\n", total);
  return 0;
}
