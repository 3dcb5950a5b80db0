// From JavaScript's values and back. Whatever does not fit throws.
#pragma once

#include <napi.h>

#include <cmath>

#include "program.h"
#include "words.h"

inline void DemandType(Napi::Value value, bool holds, const char* message) {
  if (!holds) throw Napi::TypeError::New(value.Env(), message);
}

inline int32_t ToInt(Napi::Value value) {
  DemandType(value, value.IsNumber(), "Expected a number.");
  double number = value.As<Napi::Number>().DoubleValue();
  Demand(std::abs(number) <= INT32_MAX && number == std::floor(number), "Expected a whole number of 32 bits.");
  return static_cast<int32_t>(number);
}

// A non-negative BigInt. Zero has no words.
inline Words ToWords(Napi::Value value) {
  DemandType(value, value.IsBigInt(), "Expected a bigint.");
  auto number = value.As<Napi::BigInt>();
  size_t count = number.WordCount();
  Words words(count);
  int negative = 0;
  if (count > 0) number.ToWords(&negative, &count, words.data());
  Demand(!negative, "Expected a number that is not negative.");
  return words;
}

inline bool IsArrayOf(Napi::Value value, napi_typedarray_type type) {
  return value.IsTypedArray() && value.As<Napi::TypedArray>().TypedArrayType() == type;
}

// A copy, so that nothing can change it once it has been checked.
inline Program ToProgram(Napi::Value value) {
  DemandType(value, IsArrayOf(value, napi_int32_array), "Expected a program.");
  auto words = value.As<Napi::Int32Array>();
  Demand(words.ByteLength() % sizeof(Instruction) == 0, "A program ends within an instruction.");
  Program program(words.ByteLength() / sizeof(Instruction));
  if (!program.empty()) std::memcpy(program.data(), words.Data(), program.size() * sizeof(Instruction));
  return program;
}

// Any other exception than Node's own would end the process.
template <class Work>
auto Guard(Napi::Env env, Work work) {
  try {
    return work();
  } catch (const std::out_of_range& error) {
    throw Napi::RangeError::New(env, error.what());
  } catch (const std::bad_alloc&) {
    throw Napi::RangeError::New(env, "The addon ran out of memory.");
  }
}

template <auto Function>
Napi::Function Export(Napi::Env env) {
  return Napi::Function::New(env, [](const Napi::CallbackInfo& info) {
    return Guard(info.Env(), [&] { return Function(info); });
  });
}

void ExportGmp(Napi::Env env, Napi::Object exports);
void ExportLanes(Napi::Env env, Napi::Object exports);
