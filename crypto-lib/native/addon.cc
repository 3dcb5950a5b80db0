// The arithmetic of the gmp and native kernels. `GmpAddon` in src/platform/gmp.ts lists what it exports.
#include "arguments.h"

static Napi::Object Init(Napi::Env env, Napi::Object exports) {
  ExportGmp(env, exports);
  ExportLanes(env, exports);
  return exports;
}

NODE_API_MODULE(ostrakon_gmp, Init)
