// The native kernel's machine, as a JavaScript class.
#include <memory>
#include <string>

#include "arguments.h"
#include "lanes/machine.h"
#include "lanes/supported.h"

namespace {

const lanes::Variant& ToVariant(Napi::Value name) {
  DemandType(name, name.IsString(), "Expected a variant's name.");
  for (const lanes::Variant* variant : lanes::Supported()) {
    if (name.As<Napi::String>().Utf8Value() == variant->name) return *variant;
  }
  throw std::out_of_range("This processor has no such variant.");
}

class LaneMachine : public Napi::ObjectWrap<LaneMachine> {
 public:
  static Napi::Function Define(Napi::Env env) {
    return DefineClass(env, "LaneMachine",
                       {InstanceMethod("reserve", &LaneMachine::Reserve), InstanceMethod("write", &LaneMachine::Write),
                        InstanceMethod("read", &LaneMachine::Read), InstanceMethod("run", &LaneMachine::Run),
                        InstanceMethod("wipe", &LaneMachine::Wipe),
                        InstanceMethod("radixBits", &LaneMachine::RadixBits),
                        InstanceMethod("cellBytes", &LaneMachine::CellBytes)});
  }

  // new LaneMachine(variant, modulus)
  explicit LaneMachine(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    Guard(info.Env(), [&] { machine_ = std::make_unique<lanes::Machine>(ToVariant(info[0]), ToWords(info[1])); });
    ReportBytes(info.Env(), machine_->Bytes());
  }

  void Finalize(Napi::Env env) override { ReportBytes(env, 0); }

 private:
  // The collector would otherwise see a small object, and leave the tables of forgotten moduli lying.
  void ReportBytes(napi_env env, int64_t bytes) {
    int64_t total;
    if (bytes != reportedBytes_) napi_adjust_external_memory(env, bytes - reportedBytes_, &total);
    reportedBytes_ = bytes;
  }

  Napi::Value RadixBits(const Napi::CallbackInfo& info) { return Napi::Number::New(info.Env(), machine_->RadixBits()); }
  Napi::Value CellBytes(const Napi::CallbackInfo& info) { return Napi::Number::New(info.Env(), machine_->CellBytes()); }

  // reserve(count)
  void Reserve(const Napi::CallbackInfo& info) {
    Guard(info.Env(), [&] { machine_->Reserve(ToInt(info[0])); });
    ReportBytes(info.Env(), machine_->Bytes());
  }

  // write(cell, value)
  void Write(const Napi::CallbackInfo& info) {
    Guard(info.Env(), [&] { machine_->Write(ToInt(info[0]), ToWords(info[1])); });
  }

  // read(cell)
  Napi::Value Read(const Napi::CallbackInfo& info) {
    Words value = Guard(info.Env(), [&] { return machine_->Read(ToInt(info[0])); });
    return Napi::BigInt::New(info.Env(), 0, value.size(), value.data());
  }

  // run(...programs)
  void Run(const Napi::CallbackInfo& info) {
    Guard(info.Env(), [&] {
      std::vector<Program> programs;
      for (size_t i = 0; i < info.Length(); i++) programs.push_back(ToProgram(info[i]));
      machine_->Run(programs);
    });
  }

  // wipe(first, end)
  void Wipe(const Napi::CallbackInfo& info) {
    Guard(info.Env(), [&] { machine_->Wipe(ToInt(info[0]), ToInt(info[1])); });
  }

  std::unique_ptr<lanes::Machine> machine_;
  int64_t reportedBytes_ = 0;
};

}  // namespace

void ExportLanes(Napi::Env env, Napi::Object exports) {
  Napi::Array variants = Napi::Array::New(env);
  for (const lanes::Variant* variant : lanes::Supported()) {
    Napi::Object described = Napi::Object::New(env);
    described["name"] = variant->name;
    described["lanes"] = variant->lanes;
    variants[variants.Length()] = described;
  }
  exports["variants"] = variants;
  exports["LaneMachine"] = LaneMachine::Define(env);
}
