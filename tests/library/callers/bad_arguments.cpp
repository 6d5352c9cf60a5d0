// Calls every function of the header with good arguments, then with one bad argument at a time. The test writes
// functions.inc from the header, with a line HANDLE(type, destroy) or FUNCTION(name, comment, parameters...) for each.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <tuple>

#include "good_arguments.hpp"

// What a call must do. None may crash, panic, fail without a sentence, or write an output and then fail.
enum class Must : uint8_t { Succeed, Fail, Survive };

// The call being made, and the parameter being spoilt.
struct Site {
    std::string function;
    std::string name;
    bool may_be_null = false;
};

using Try = std::function<void(const std::string &how, Must must)>;

template <class T>
inline constexpr void (*destroy)(T *) = nullptr;
template <class T>
inline constexpr bool is_handle = false;
#define HANDLE(type, function)                                 \
    template <>                                                \
    inline constexpr void (*destroy<type>)(type *) = function; \
    template <>                                                \
    inline constexpr bool is_handle<type> = true;
#define FUNCTION(...)
#include "functions.inc"
#undef HANDLE
#undef FUNCTION

template <class T>
struct Base {
    T value{};

    // Tries one value in place of the good one.
    void with(T other, const Try &attempt, const std::string &how, Must must) {
        std::swap(value, other);
        attempt(how, must);
        std::swap(value, other);
    }
    void with_null(const Site &site, const Try &attempt) {
        with(nullptr, attempt, "null", site.may_be_null ? Must::Succeed : Must::Fail);
    }
    // What the call could write to.
    Bytes output() const { return {}; }
    void reset() {}
};

// A number.
template <class T, class = void>
struct Argument : Base<T> {
    using Limits = std::numeric_limits<T>;

    explicit Argument(const Site &site) {
        this->value = static_cast<T>(good_number(site.function, site.name, Limits::is_integer ? 0 : 0.125));
    }

    void spoil(const Site &site, const Try &attempt) {
        this->with(0, attempt, "0", Must::Survive);
        if constexpr (Limits::is_integer) {
            const bool takes_any = site.name == "seed" || site.name == "max_tests" || site.name == "level" ||
                                   site.function == "lf_context_limit_cache";
            this->with(Limits::max(), attempt, "huge", takes_any ? Must::Succeed : Must::Fail);
        } else {
            for (const T number : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
                this->with(number, attempt, std::to_string(number), Must::Fail);
            }
            for (const T number : {Limits::max(), Limits::lowest(), Limits::denorm_min(), T{-1}}) {
                this->with(number, attempt, "extreme", Must::Survive);
            }
        }
    }
};

template <>
struct Argument<const char *> : Base<const char *> {
    std::string text;

    explicit Argument(const Site &site) : text(good_text(site.function, site.name)) { value = text.c_str(); }

    void spoil(const Site &site, const Try &attempt) {
        with_null(site, attempt);
        with("\xff\xfe", attempt, "not UTF-8", Must::Fail);
        with("", attempt, "empty", Must::Survive);
        with(std::string(100000, '[').c_str(), attempt, "long", Must::Survive);
    }
};

template <class T>
struct Argument<T *, std::enable_if_t<is_handle<std::remove_const_t<T>>>> : Base<T *> {
    using Handle = std::remove_const_t<T>;
    std::unique_ptr<Handle, void (*)(Handle *)> handle;

    explicit Argument(const Site &site) : handle(good_handle_for<Handle>(site.function), destroy<Handle>) {
        this->value = handle.get();
    }

    void spoil(const Site &site, const Try &attempt) { this->with_null(site, attempt); }
};

// A plain input, output or array of either.
template <class T>
struct Argument<T *, std::enable_if_t<!is_handle<std::remove_const_t<T>> && !std::is_same_v<T, const char>>>
    : Base<T *> {
    using Item = std::remove_const_t<T>;
    Bytes fresh;
    Bytes bytes;

    explicit Argument(const Site &site) {
        if constexpr (std::is_same_v<Item, uint8_t>) {
            fresh = good_bytes(site.function);
        } else {
            const Item item = good<Item>();
            fresh.resize(CAPACITY * sizeof(Item));
            for (size_t at = 0; at < fresh.size(); at += sizeof(Item)) {
                std::memcpy(&fresh[at], static_cast<const void *>(&item), sizeof(Item));
            }
        }
        bytes = fresh;
        this->value = reinterpret_cast<T *>(bytes.data());
    }

    Bytes output() const { return bytes; }

    void reset() {
        if constexpr (std::is_pointer_v<Item> && is_handle<std::remove_pointer_t<Item>>) {
            destroy<std::remove_pointer_t<Item>>(*reinterpret_cast<Item *>(bytes.data()));
        }
        std::copy(fresh.begin(), fresh.end(), bytes.begin());
    }

    template <class Field>
    void with_field(size_t at, Field field, const Try &attempt, Must must) {
        if (at % sizeof field == 0 && at + sizeof field <= std::min(bytes.size(), std::max(sizeof(Item), size_t{16}))) {
            std::memcpy(&bytes[at], &field, sizeof field);
            attempt(std::to_string(field) + " at byte " + std::to_string(at), must);
        }
    }

    void spoil(const Site &site, const Try &attempt) {
        this->with_null(site, attempt);
        if constexpr (lf::detail::has_size<Item>) {
            with_field(0, uint32_t{0}, attempt, Must::Fail);
            with_field(0, uint32_t{sizeof(Item) + 8}, attempt, Must::Fail);
        }
        // Without knowing the fields, each word is spoilt as every kind of number that it could be.
        for (size_t at = 0; !std::is_pointer_v<Item> && at < std::max(sizeof(Item), size_t{16}); at += 4) {
            for (const uint32_t word : {0U, 0xffffffffU, 0x7f800000U}) {
                with_field(at, word, attempt, Must::Survive);
            }
            for (const double number : {0.0, std::nan(""), HUGE_VAL, -HUGE_VAL, 1e300, -1e300, 1e-300}) {
                with_field(at, number, attempt, Must::Survive);
            }
        }
    }
};

static int calls = 0;
static int faults = 0;

template <class... Parameters, size_t... Index>
void test(LfStatus (*function)(Parameters...), const std::vector<Site> &sites, std::index_sequence<Index...>) {
    std::tuple<Argument<Parameters>...> arguments(sites[Index]...);
    const auto call = [&](const Site &site, const std::string &how, Must must) {
        const std::string what = site.function + ": " + site.name + " " + how;
        // So that a crash can be placed.
        std::printf("%s\n", what.c_str());
        std::fflush(stdout);

        const std::string stale = lf::Status(lf_check_version(12345)).message();
        const std::vector<Bytes> before = {std::get<Index>(arguments).output()...};
        const lf::Status status = function(std::get<Index>(arguments).value...);
        const bool wrote = before != std::vector<Bytes>{std::get<Index>(arguments).output()...};
        (std::get<Index>(arguments).reset(), ...);

        const bool is_sound = status ? must != Must::Fail
                                     : must != Must::Succeed && status.code() != LF_STATUS_INTERNAL && !wrote &&
                                           !status.message().empty() && status.message() != stale;
        if (!is_sound) {
            std::fprintf(stderr, "%s gave status %d%s: %s\n", what.c_str(), status.code(), wrote ? " and wrote" : "",
                         status.message().c_str());
            ++faults;
        }
        ++calls;
    };
    call({sites[0].function, "arguments"}, "good", Must::Succeed);
    (std::get<Index>(arguments).spoil(sites[Index],
                                      [&](const std::string &how, Must must) { call(sites[Index], how, must); }),
     ...);
}

template <class... Parameters>
void test(LfStatus (*function)(Parameters...), const char *name, const std::string &comment,
          const std::vector<std::string> &parameters) {
    std::vector<Site> sites;
    sites.reserve(parameters.size());
    for (const std::string &parameter : parameters) {
        sites.push_back({name, parameter, comment.find("`" + parameter + "` may be null") != std::string::npos});
    }
    test(function, sites, std::index_sequence_for<Parameters...>());
}

int main() {
    EXPECT(good_world().write_folder(good_context(), "out"));
#define HANDLE(type, function) function(nullptr);
#define FUNCTION(name, comment, ...) test(name, #name, comment, {__VA_ARGS__});
#include "functions.inc"
    std::printf("%d calls\n", calls);
    return faults > 0 ? 1 : 0;
}
