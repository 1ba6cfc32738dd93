#include "api/accounts/directory.h"

#include <ldap.h>
#include <openssl/x509.h>
#include <sys/time.h>

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/log.h"

namespace sluice::api {
namespace {

constexpr std::string_view placeholder = "{user}";
/// For connecting, and for each operation.
constexpr timeval patience{5, 0};

/// libldap takes no pointers to const, but only reads through these.
berval view_of(const std::string& text) { return {text.size(), const_cast<char*>(text.data())}; }

/// The cause is logged, and not told to someone who has not signed in.
void require_success(int code, std::string_view step) {
    if (code == LDAP_SUCCESS) return;
    log::error("The LDAP directory failed at {}: {}", step, ldap_err2string(code));
    fail(Fault::Unavailable, "The company's directory cannot be asked now");
}

std::string filter_for(std::string filter, const std::string& name) {
    berval plain = view_of(name);
    berval escaped{};
    require_success(ldap_bv2escaped_filter_value(&plain, &escaped), "escaping a name");
    const std::unique_ptr<char, void (*)(void*)> owner(escaped.bv_val, ber_memfree);
    for (std::size_t at = 0; (at = filter.find(placeholder, at)) != std::string::npos; at += escaped.bv_len) {
        filter.replace(at, placeholder.size(), escaped.bv_val, escaped.bv_len);
    }
    return filter;
}

struct Entry {
    std::string dn;
    std::vector<std::string> ids;
};

class Connection {
public:
    explicit Connection(const DirectorySettings& settings) : settings_(settings) {
        LDAP* handle = nullptr;
        require_success(ldap_initialize(&handle, settings.url.c_str()), "reading ldap_url");
        handle_.reset(handle);
        constexpr int version = LDAP_VERSION3;
        set(LDAP_OPT_PROTOCOL_VERSION, &version);
        // A referral would lead to a server that the operator has not named.
        set(LDAP_OPT_REFERRALS, LDAP_OPT_OFF);
        set(LDAP_OPT_RESTART, LDAP_OPT_ON);
        set(LDAP_OPT_NETWORK_TIMEOUT, &patience);
        set(LDAP_OPT_TIMEOUT, &patience);
        const bool is_ldaps = settings.url.starts_with("ldaps:");
        if (is_ldaps || settings.starttls) prepare_tls();
        if (!is_ldaps && settings.starttls) require_success(ldap_start_tls_s(handle, nullptr, nullptr), "StartTLS");
    }

    [[nodiscard]] int bind(const std::string& dn, const std::string& password) const {
        berval credentials = view_of(password);
        return ldap_sasl_bind_s(handle_.get(), dn.c_str(), LDAP_SASL_SIMPLE, &credentials, nullptr, nullptr, nullptr);
    }

    /// Nothing unless there is exactly one.
    [[nodiscard]] std::optional<Entry> find(const std::string& name) const {
        constexpr int enough_to_tell = 2;
        std::array<char*, 2> attributes{view_of(settings_.id_attribute).bv_val, nullptr};
        LDAPMessage* found = nullptr;
        const int code = ldap_search_ext_s(handle_.get(), settings_.base_dn.c_str(), LDAP_SCOPE_SUBTREE,
                                           filter_for(settings_.user_filter, name).c_str(), attributes.data(), 0,
                                           nullptr, nullptr, nullptr, enough_to_tell, &found);
        const std::unique_ptr<LDAPMessage, int (*)(LDAPMessage*)> owner(found, ldap_msgfree);
        if (code == LDAP_SIZELIMIT_EXCEEDED) return std::nullopt;
        require_success(code, "the search for a user");
        if (ldap_count_entries(handle_.get(), found) != 1) return std::nullopt;
        return read(ldap_first_entry(handle_.get(), found));
    }

private:
    void set(int option, const void* value) const {
        require_success(ldap_set_option(handle_.get(), option, value), "setting up a connection");
    }

    void prepare_tls() const {
        constexpr int demand = LDAP_OPT_X_TLS_DEMAND;
        constexpr int as_client = 0;
        set(LDAP_OPT_X_TLS_REQUIRE_CERT, &demand);
        set(LDAP_OPT_X_TLS_CACERTFILE,
            settings_.ca_file.empty() ? X509_get_default_cert_file() : settings_.ca_file.c_str());
        set(LDAP_OPT_X_TLS_NEWCTX, &as_client);
        // Otherwise the handshake ignores the timeout.
        set(LDAP_OPT_CONNECT_ASYNC, LDAP_OPT_ON);
    }

    [[nodiscard]] Entry read(LDAPMessage* message) const {
        const std::unique_ptr<char, void (*)(void*)> dn(ldap_get_dn(handle_.get(), message), ldap_memfree);
        const std::unique_ptr<berval*, void (*)(berval**)> values(
            ldap_get_values_len(handle_.get(), message, settings_.id_attribute.c_str()), ldap_value_free_len);
        Entry entry{dn ? dn.get() : ""};
        for (berval** value = values.get(); value && *value; ++value)
            entry.ids.emplace_back((*value)->bv_val, (*value)->bv_len);
        return entry;
    }

    struct Unbind {
        void operator()(LDAP* handle) const { ldap_unbind_ext_s(handle, nullptr, nullptr); }
    };

    const DirectorySettings& settings_;
    std::unique_ptr<LDAP, Unbind> handle_;
};

/// Directories differ in how they refuse an account that is locked, disabled or has no password.
bool is_refusal(int code) {
    return code == LDAP_INVALID_CREDENTIALS || code == LDAP_INAPPROPRIATE_AUTH || code == LDAP_INSUFFICIENT_ACCESS ||
           code == LDAP_UNWILLING_TO_PERFORM || code == LDAP_CONSTRAINT_VIOLATION;
}

}  // namespace

Directory::Directory(DirectorySettings settings) : settings_(std::move(settings)) {
    if (settings_.base_dn.empty()) fail(Fault::Invalid, "ldap_url needs the setting ldap_base_dn");
    if (settings_.bind_dn.empty() != settings_.bind_password.empty()) {
        fail(Fault::Invalid, "The settings ldap_bind_dn and ldap_bind_password go together");
    }
    if (!settings_.ca_file.empty() && !std::filesystem::is_regular_file(settings_.ca_file)) {
        fail(Fault::Invalid, "ldap_ca_file: there is no file '{}'", settings_.ca_file);
    }
}

std::optional<std::string> Directory::user_of(const std::string& name, const std::string& password) const {
    // A bind with an empty password is anonymous, and succeeds. Some servers end a password at a NUL.
    if (name.empty() || password.empty() || password.find('\0') != std::string::npos) return std::nullopt;
    const Connection connection(settings_);
    if (!settings_.bind_dn.empty()) {
        require_success(connection.bind(settings_.bind_dn, settings_.bind_password), "the bind as ldap_bind_dn");
    }
    const std::optional<Entry> entry = connection.find(name);
    if (!entry || entry->dn.empty()) return std::nullopt;
    const int code = connection.bind(entry->dn, password);
    if (is_refusal(code)) return std::nullopt;
    require_success(code, "the bind as a user");

    for (const std::string& id : entry->ids) {
        if (entry->ids.size() == 1 || to_lower(id) == to_lower(name)) return id;
    }
    log::warn("The LDAP entry {} has no single value of '{}'", quote(entry->dn), settings_.id_attribute);
    return std::nullopt;
}

}  // namespace sluice::api
