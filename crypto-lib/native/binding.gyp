{
  "targets": [
    {
      "target_name": "ostrakon_gmp",
      "sources": [
        "addon.cc", "gmp.cc", "lanes.cc",
        "lanes/machine.cc", "lanes/avx512-ifma.cc", "lanes/avx2-fma.cc", "lanes/neon.cc"
      ],
      "include_dirs": ["<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": ["NAPI_VERSION=8", "NAPI_CPP_EXCEPTIONS", "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS"],
      "libraries": ["-lgmp"],
      "cflags_cc!": ["-fno-exceptions"],
      "conditions": [
        ["OS=='mac'", {
          "include_dirs": ["/opt/homebrew/include", "/usr/local/include"],
          "library_dirs": ["/opt/homebrew/lib", "/usr/local/lib"],
          "xcode_settings": { "GCC_ENABLE_CPP_EXCEPTIONS": "YES" }
        }]
      ]
    }
  ]
}
