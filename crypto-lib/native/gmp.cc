// The gmp kernel's arithmetic: single powers, and a machine that runs the programs of src/kernels/program.ts.
// GMP aborts the process on a bad argument, so every argument is checked here first.
#include <gmp.h>

#include <algorithm>

#include "arguments.h"

namespace {

static_assert(GMP_NUMB_BITS == 64, "A BigInt's words are used as GMP's limbs.");

constexpr int32_t MAX_EXPONENT_BITS = 1 << 24;

// Words as GMP takes them, of which there is always at least one.
class Limbs {
 public:
  explicit Limbs(size_t count) : words_(std::max<size_t>(count, 1)) {}

  // A non-negative BigInt, padded with zeros to at least `count` limbs.
  Limbs(Napi::Value value, size_t count) : words_(ToWords(value)) {
    words_.resize(std::max({words_.size(), count, size_t{1}}));
  }

  mp_limb_t* data() { return reinterpret_cast<mp_limb_t*>(words_.data()); }
  mp_size_t size() const { return words_.size(); }

 private:
  Words words_;
};

Napi::Value ToBigInt(Napi::Env env, const mp_limb_t* limbs, size_t count) {
  return Napi::BigInt::New(env, 0, count, reinterpret_cast<const uint64_t*>(limbs));
}

// powm(base, exponent, modulus): mpz_powm, in variable time, for any positive modulus.
Napi::Value Powm(const Napi::CallbackInfo& info) {
  Limbs base(info[0], 0), exponent(info[1], 0), modulus(info[2], 0);
  mpz_t b, e, m, result;
  mpz_roinit_n(m, modulus.data(), modulus.size());
  Demand(mpz_sgn(m) > 0, "The modulus must be positive.");
  mpz_init(result);
  mpz_powm(result, mpz_roinit_n(b, base.data(), base.size()), mpz_roinit_n(e, exponent.data(), exponent.size()), m);
  Limbs copy(modulus.size());
  std::copy_n(mpz_limbs_read(result), mpz_size(result), copy.data());
  mpz_clear(result);
  return ToBigInt(info.Env(), copy.data(), copy.size());
}

// powmSec(base, exponent, modulus, bits): the routine beneath mpz_powm_sec. Called directly, its time follows the
// public `bits` instead of the exponent's own length, and it takes an exponent of zero.
Napi::Value PowmSec(const Napi::CallbackInfo& info) {
  Napi::Env env = info.Env();
  int32_t bits = ToInt(info[3]);
  Demand(bits > 0 && bits <= MAX_EXPONENT_BITS, "The exponent's length is out of range.");
  mp_size_t exponentLimbs = (bits + 63) / 64;
  Limbs modulus(info[2], 0);
  mp_size_t n = modulus.size();
  Limbs base(info[0], n), exponent(info[1], exponentLimbs);
  Demand(modulus.data()[0] & 1, "The modulus must be odd.");
  Demand(base.size() == n, "The base must be reduced.");
  mp_limb_t excess = bits % 64 == 0 ? 0 : exponent.data()[exponentLimbs - 1] >> (bits % 64);
  Demand(exponent.size() == exponentLimbs && excess == 0, "The exponent is longer than stated.");

  // GMP wants a base above zero, and the modulus is as good as zero.
  mp_limb_t any = 0;
  for (mp_size_t i = 0; i < n; i++) any |= base.data()[i];
  mpn_cnd_add_n(any == 0, base.data(), base.data(), modulus.data(), n);

  Limbs result(n), scratch(mpn_sec_powm_itch(n, bits, n));
  mpn_sec_powm(result.data(), base.data(), n, exponent.data(), bits, modulus.data(), n, scratch.data());
  return ToBigInt(env, result.data(), n);
}

// Montgomery arithmetic with R = 2^(64n). Residues stay below R, though not always below the modulus.
class Montgomery {
 public:
  Montgomery(const mp_limb_t* modulus, mp_size_t n, bool secret)
      : m_(modulus), n_(n), secret_(secret), wide_(2 * n),
        scratch_(std::max(mpn_sec_mul_itch(n, n), mpn_sec_sqr_itch(n))) {
    // Newton's iteration doubles the correct bits, from three.
    mp_limb_t inverse = m_[0];
    for (int i = 0; i < 5; i++) inverse *= 2 - m_[0] * inverse;
    negatedInverse_ = -inverse;
  }

  void Multiply(mp_limb_t* out, const mp_limb_t* a, const mp_limb_t* b) {
    if (secret_) mpn_sec_mul(wide_.data(), a, n_, b, n_, scratch_.data());
    else mpn_mul_n(wide_.data(), a, b, n_);
    Reduce(out);
  }

  void Square(mp_limb_t* out, const mp_limb_t* a) {
    if (secret_) mpn_sec_sqr(wide_.data(), a, n_, scratch_.data());
    else mpn_sqr(wide_.data(), a, n_);
    Reduce(out);
  }

 private:
  void Reduce(mp_limb_t* out) {
    mp_limb_t* t = wide_.data();
    // Each step clears a low limb, which then keeps the step's carry until all are added at once.
    for (mp_size_t i = 0; i < n_; i++) t[i] = mpn_addmul_1(t + i, m_, n_, t[i] * negatedInverse_);
    mpn_cnd_sub_n(mpn_add_n(out, t + n_, t, n_), out, out, m_, n_);
  }

  const mp_limb_t* m_;
  mp_size_t n_;
  bool secret_;
  mp_limb_t negatedInverse_;
  Limbs wide_, scratch_;
};

// A BigUint64Array seen as numbers of n limbs each.
class Cells {
 public:
  Cells(Napi::Value array, mp_size_t n) : n_(n) {
    Demand(n > 0 && IsArrayOf(array, napi_biguint64_array), "Expected cells.");
    auto words = array.As<Napi::BigUint64Array>();
    data_ = reinterpret_cast<mp_limb_t*>(words.Data());
    count_ = words.ElementLength() / n;
  }

  int64_t count() const { return count_; }

  mp_limb_t* At(int64_t cell) const {
    DemandCells(cell, 1, count_);
    return data_ + cell * n_;
  }

 private:
  mp_size_t n_;
  mp_limb_t* data_;
  int64_t count_;
};

// write(cells, limbs, cell, value)
void Write(const Napi::CallbackInfo& info) {
  mp_size_t n = ToInt(info[1]);
  mp_limb_t* cell = Cells(info[0], n).At(ToInt(info[2]));
  Limbs value(info[3], n);
  Demand(value.size() == n, "The value does not fit a cell.");
  mpn_copyi(cell, value.data(), n);
}

// read(cells, limbs, cell)
Napi::Value Read(const Napi::CallbackInfo& info) {
  mp_size_t n = ToInt(info[1]);
  return ToBigInt(info.Env(), Cells(info[0], n).At(ToInt(info[2])), n);
}

// run(cells, modulus, program, secret)
void Run(const Napi::CallbackInfo& info) {
  Limbs modulus(info[1], 0);
  Demand(modulus.data()[0] & 1, "The modulus must be odd.");
  mp_size_t n = modulus.size();
  Cells cells(info[0], n);
  Program program = ToProgram(info[2]);
  DemandSound(program, cells.count());
  Montgomery montgomery(modulus.data(), n, info[3].ToBoolean());

  for (const auto& [operation, out, a, b, digit] : program) {
    if (operation == MULTIPLY) {
      montgomery.Multiply(cells.At(out), cells.At(a), cells.At(b));
    } else if (operation == SQUARE) {
      for (int32_t i = 0; i < b; i++) montgomery.Square(cells.At(out), cells.At(i == 0 ? a : out));
    } else {
      mpn_sec_tabselect(cells.At(out), cells.At(a), n, b, digit);
    }
  }
}

}  // namespace

void ExportGmp(Napi::Env env, Napi::Object exports) {
  exports["version"] = gmp_version;
  exports["powm"] = Export<Powm>(env);
  exports["powmSec"] = Export<PowmSec>(env);
  exports["write"] = Export<Write>(env);
  exports["read"] = Export<Read>(env);
  exports["run"] = Export<Run>(env);
}
