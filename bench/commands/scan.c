// A tokenizer: short loops with predictable branches, which care most about where they lie.
static const char *volatile text = "total = price * (100 + tax) / 100; if (total > limit) { refuse(\"too dear\", 402); }";

unsigned long scan(unsigned long seed) {
  for (int pass = 0; pass < 500; pass++) {
    for (const char *at = text; *at; seed++) {
      if (*at >= 'a' && *at <= 'z') while (*at >= 'a' && *at <= 'z') at++;
      else if (*at >= '0' && *at <= '9') while (*at >= '0' && *at <= '9') seed += *at++;
      else if (*at++ == '"') while (*at++ != '"') continue;
    }
  }
  return seed;
}
