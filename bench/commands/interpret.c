// A bytecode loop: indirect jumps.
unsigned long interpret(unsigned long seed) {
  static volatile unsigned char program[] = {0, 3, 1, 4, 2, 5, 0, 6, 1, 3, 7, 2, 4, 0, 5, 7};
  unsigned long a = seed, b = 1;
  for (int step = 0; step < 20000; step++) {
    switch (program[step % sizeof program]) {
      case 0: a += b; break;
      case 1: b ^= a >> 3; break;
      case 2: a *= 31; break;
      case 3: b += 7; break;
      case 4: a -= b << 2; break;
      case 5: b = ~b; break;
      case 6: a = a >> 1 | b; break;
      case 7: b *= 3; break;
    }
  }
  return a + b;
}
