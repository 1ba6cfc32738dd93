#pragma once

#include <string>
#include <vector>

#include "api/accounts/sessions.h"
#include "api/origins.h"
#include "api/router.h"
#include "api/sign_in.h"

namespace sluice::api {

/// What every request goes through: the choice of API or console, the origin check, sign-in, rights, and turning errors
/// into answers.
class FrontDoor {
public:
    /// `origins` are those, besides the request's own host, whose pages may call Sluice.
    FrontDoor(runtime::Engine& engine, std::vector<Surface> surfaces, std::vector<std::string> origins, SignIn& sign_in,
              Sessions& sessions);

    /// Never throws. Safe to call from many threads.
    Response answer(Request& request);

private:
    Response dispatch(Request& request);
    Response serve(const Surface& surface, std::string_view prefix, Request& request);
    void sign_in(Call& call);

    runtime::Engine& engine_;
    std::vector<Surface> surfaces_;
    Origins origins_;
    SignIn& sign_in_;
    Sessions& sessions_;
};

}  // namespace sluice::api
