// Quicksort of random numbers: branches that cannot be predicted.
static void quicksort(unsigned *low, unsigned *high) {
  if (low >= high) return;
  unsigned pivot = low[(high - low) / 2], *left = low, *right = high;
  while (left <= right) {
    while (*left < pivot) left++;
    while (*right > pivot) right--;
    if (left > right) break;
    unsigned held = *left;
    *left++ = *right;
    *right-- = held;
  }
  quicksort(low, right);
  quicksort(left, high);
}

unsigned long sort(unsigned long seed) {
  unsigned numbers[1000];
  for (int i = 0; i < 1000; i++) numbers[i] = (seed = seed * 6364136223846793005UL + 1) >> 33;
  quicksort(numbers, numbers + 999);
  return numbers[500];
}
