// The addon's machine as a program, which an emulator can run without Node. remote-machine.ts is the other end.
// Requests and replies are runs of 64-bit words, and a list has its length in front.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "lanes/machine.h"
#include "lanes/supported.h"

namespace lanes {
extern const Variant EMULATED_IFMA;
}

enum Request { CREATE, RESERVE, WRITE, READ, RUN, WIPE };

static uint64_t ReadWord() {
  uint64_t word;
  if (std::fread(&word, sizeof word, 1, stdin) != 1) std::exit(0);
  return word;
}

static Words ReadList() {
  Words words(ReadWord());
  for (uint64_t& word : words) word = ReadWord();
  return words;
}

static Program ReadProgram() {
  Program program(ReadWord() / 5);
  for (auto& [operation, out, a, b, digit] : program) {
    for (int32_t* field : {&operation, &out, &a, &b, &digit}) *field = ReadWord();
  }
  return program;
}

static void Reply(Words words) {
  words.insert(words.begin(), words.size());
  std::fwrite(words.data(), sizeof(uint64_t), words.size(), stdout);
  std::fflush(stdout);
}

static void Serve(const lanes::Variant& variant) {
  Reply({static_cast<uint64_t>(variant.lanes)});
  std::map<uint64_t, lanes::Machine> machines;
  for (;;) {
    const uint64_t request = ReadWord(), id = ReadWord();
    if (request == CREATE) {
      auto& created = machines.try_emplace(id, variant, ReadList()).first->second;
      Reply({static_cast<uint64_t>(created.RadixBits()), created.CellBytes()});
      continue;
    }
    lanes::Machine& machine = machines.at(id);
    const uint64_t first = ReadWord();
    if (request == RESERVE) machine.Reserve(first);
    if (request == WRITE) machine.Write(first, ReadList());
    if (request == READ) Reply(machine.Read(first));
    if (request == WIPE) machine.Wipe(first, ReadWord());
    if (request == RUN) {
      std::vector<Program> programs(first);
      for (Program& program : programs) program = ReadProgram();
      machine.Run(programs);
    }
  }
}

int main(int count, char** arguments) {
  auto variants = lanes::Supported();
  variants.push_back(&lanes::EMULATED_IFMA);
  for (const lanes::Variant* variant : variants) {
    if (count == 2 && std::string(arguments[1]) == variant->name) Serve(*variant);
  }
  std::fputs("Name one variant that this processor can run.\n", stderr);
  return 2;
}
