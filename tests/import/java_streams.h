#pragma once

#include <string>

#include "bpmn/value/base64.h"

/// What Java 17's ObjectOutputStream writes.
namespace sluice::testing::java {

inline const std::string text = from_base64("rO0ABXQADcOp5bygwIDtoL3tuIA=").value();
inline const std::string long_five =
    from_base64(
        "rO0ABXNyAA5qYXZhLmxhbmcuTG9uZzuL5JDMjyPfAgABSgAFdmFsdWV4cgAQamF2YS5sYW5nLk51bWJlcoaslR0LlOCLAgAAeHAAAAAA"
        "AAAABQ==")
        .value();
inline const std::string float_tenth =
    from_base64(
        "rO0ABXNyAA9qYXZhLmxhbmcuRmxvYXTa7cmi2zzw7AIAAUYABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwPczM"
        "zQ==")
        .value();
inline const std::string big_decimal =
    from_base64(
        "rO0ABXNyABRqYXZhLm1hdGguQmlnRGVjaW1hbFTHFVf5gShPAwACSQAFc2NhbGVMAAZpbnRWYWx0ABZMamF2YS9tYXRoL0JpZ0ludGVn"
        "ZXI7eHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAnNyABRqYXZhLm1hdGguQmlnSW50ZWdlcoz8nx+pO/sdAwAGSQAI"
        "Yml0Q291bnRJAAliaXRMZW5ndGhJABNmaXJzdE5vbnplcm9CeXRlTnVtSQAMbG93ZXN0U2V0Qml0SQAGc2lnbnVtWwAJbWFnbml0dWRl"
        "dAACW0J4cQB+AAL///////////////7////+/////3VyAAJbQqzzF/gGCFTgAgAAeHAAAAALAQVuDzamRD3i3354eA==")
        .value();
inline const std::string mixed_list =
    from_base64(
        "rO0ABXNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAAGdwQAAAAGdAABYXNyABFqYXZhLmxhbmcuSW50"
        "ZWdlchLioKT3gYc4AgABSQAFdmFsdWV4cgAQamF2YS5sYW5nLk51bWJlcoaslR0LlOCLAgAAeHAAAAABc3IAEGphdmEubGFuZy5Eb3Vi"
        "bGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgAEQAQAAAAAAABwc3IAEWphdmEubGFuZy5Cb29sZWFuzSBygNWc+u4CAAFaAAV2YWx1ZXhw"
        "AXEAfgACeA==")
        .value();
inline const std::string linked_map =
    from_base64(
        "rO0ABXNyABdqYXZhLnV0aWwuTGlua2VkSGFzaE1hcDTATlwQbMD7AgABWgALYWNjZXNzT3JkZXJ4cgARamF2YS51dGlsLkhhc2hNYXAF"
        "B9rBwxZg0QMAAkYACmxvYWRGYWN0b3JJAAl0aHJlc2hvbGR4cD9AAAAAAAAMdwgAAAAQAAAAAnQAAXpzcgARamF2YS51dGlsLkhhc2hT"
        "ZXS6RIWVlri3NAMAAHhwdwwAAAAQP0AAAAAAAAF0AAF4eHQAAWF1cgACW0lNumAmduqypQIAAHhwAAAAAgAAAAEAAAACeAA=")
        .value();
inline const std::string other_collections =
    from_base64(
        "rO0ABXNyABRqYXZhLnV0aWwuTGlua2VkTGlzdAwpU11KYIgiAwAAeHB3BAAAAAlzcgARamF2YS51dGlsLkNvbGxTZXJXjqu2OhuoEQMA"
        "AUkAA3RhZ3hwAAAAAXcEAAAAAXQAAWl4c3EAfgACAAAAA3cEAAAAAnQAAWt0AAF2eHNyABpqYXZhLnV0aWwuQXJyYXlzJEFycmF5TGlz"
        "dNmkPL7NiAbSAgABWwABYXQAE1tMamF2YS9sYW5nL09iamVjdDt4cHVyABNbTGphdmEubGFuZy5TdHJpbmc7rdJW5+kde0cCAAB4cAAA"
        "AAF0AAFyc3IAEWphdmEudXRpbC5UcmVlU2V03ZhQk5Xth1sDAAB4cHB3BAAAAAJ0AAFhdAABYnhzcgARamF2YS51dGlsLlRyZWVNYXAM"
        "wfY+LSVq5gMAAUwACmNvbXBhcmF0b3J0ABZMamF2YS91dGlsL0NvbXBhcmF0b3I7eHBwdwQAAAABdAABdHQAAXV4c3IAEGphdmEudXRp"
        "bC5WZWN0b3LZl31bgDuvAQMAA0kAEWNhcGFjaXR5SW5jcmVtZW50SQAMZWxlbWVudENvdW50WwALZWxlbWVudERhdGFxAH4ACXhwAAAA"
        "AAAAAAF1cgATW0xqYXZhLmxhbmcuT2JqZWN0O5DOWJ8QcylsAgAAeHAAAAABcQB+AAd4c3IAH2phdmEudXRpbC5Db2xsZWN0aW9ucyRF"
        "bXB0eUxpc3R6uBe0PKee3gIAAHhwc3IAImphdmEudXRpbC5Db2xsZWN0aW9ucyRTaW5nbGV0b25NYXCfIwmRcX9rkQIAAkwAAWt0ABJM"
        "amF2YS9sYW5nL09iamVjdDtMAAF2cQB+AB54cHQAAXN0AAFtc3IAJmphdmEudXRpbC5Db2xsZWN0aW9ucyRVbm1vZGlmaWFibGVMaXN0"
        "/A8lMbXsjhACAAFMAARsaXN0dAAQTGphdmEvdXRpbC9MaXN0O3hyACxqYXZhLnV0aWwuQ29sbGVjdGlvbnMkVW5tb2RpZmlhYmxlQ29s"
        "bGVjdGlvbhlCAIDLXvceAgABTAABY3QAFkxqYXZhL3V0aWwvQ29sbGVjdGlvbjt4cHNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnH"
        "YZ0DAAFJAARzaXpleHAAAAABdwQAAAABdAABbnhxAH4AKHg=")
        .value();
inline const std::string list_of_a_date =
    from_base64(
        "rO0ABXNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAABdwQAAAABc3IADmphdmEudXRpbC5EYXRlaGqB"
        "AUtZdBkDAAB4cHcIAAAAAAAAAAB4eA==")
        .value();
inline const std::string map_with_number_keys =
    from_base64(
        "rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAF3CAAAAAIA"
        "AAABc3IAEWphdmEubGFuZy5JbnRlZ2VyEuKgpPeBhzgCAAFJAAV2YWx1ZXhyABBqYXZhLmxhbmcuTnVtYmVyhqyVHQuU4IsCAAB4cAAA"
        "AAF0AAFheA==")
        .value();
inline const std::string list_in_itself =
    from_base64("rO0ABXNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAABdwQAAAABcQB+AAF4").value();
inline const std::string list_of_nan =
    from_base64(
        "rO0ABXNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAABdwQAAAABc3IAEGphdmEubGFuZy5Eb3VibGWA"
        "s8JKKWv7BAIAAUQABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwf/gAAAAAAAB4")
        .value();

}  // namespace sluice::testing::java
