#pragma once

#include <string_view>

#include "api/router.h"

namespace sluice::flowable {

/// Flowable stores a PNG with each deployed model that has a layout. Sluice lists the same resource, and draws it here.
/// Empty if no definition of the deployment has an image of that name.
[[nodiscard]] runtime::Text generated_image(const api::Call& call, const runtime::Id& deployment_id,
                                            std::string_view name);

}  // namespace sluice::flowable
