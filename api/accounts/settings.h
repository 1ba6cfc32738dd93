#pragma once

#include <string>

namespace sluice::api {

struct DirectorySettings {
    /// Empty for no directory.
    std::string url;
    /// Whether an `ldap://` connection must change to TLS.
    bool starttls = true;
    /// Empty for the system's certificates.
    std::string ca_file;
    /// Who searches; empty for an anonymous search.
    std::string bind_dn, bind_password;
    std::string base_dn;
    /// `{user}` stands for the name that was typed.
    std::string user_filter = "(uid={user})";
    /// The attribute that holds the user's id in Sluice.
    std::string id_attribute = "uid";
};

/// With neither a secret nor a key file, there is no gateway.
struct GatewaySettings {
    std::string issuer, audience;
    /// For HS256.
    std::string secret;
    /// PEM public keys or certificates, for RS256 and ES256.
    std::string key_file;
    std::string user_claim = "sub";
};

/// How a company's own accounts sign in.
struct CompanySettings {
    DirectorySettings directory;
    GatewaySettings gateway;
};

}  // namespace sluice::api
