// Wine 8's server reads a pipe's memory just after freeing it, when one thread closes the pipe as another's call on it
// ends. That crashes it once the memory has a new use, so this library has the server free everything late.
// The server has one thread.
void __libc_free(void* block);

enum { WAITING = 1 << 16 };
static void* waiting[WAITING];
static unsigned next;

void free(void* block) {
  if (!block) return;
  __libc_free(waiting[next]);
  waiting[next] = block;
  next = (next + 1) % WAITING;
}
