// vitest's bundler needs this one function of bcryptprimitives.dll, which wine 8 lacks.
__declspec(dllimport) unsigned char SystemFunction036(void* buffer, unsigned long length);

__declspec(dllexport) int ProcessPrng(void* buffer, unsigned long long length) {
  return SystemFunction036(buffer, (unsigned long)length);
}
