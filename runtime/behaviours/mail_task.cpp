#include "runtime/behaviours/mail_task.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/behaviours/task_fields.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {
namespace {

/// A list's elements, or else the value itself.
std::vector<Value> elements_of(const Value& value) {
    if (!value.is_list()) return value.is_null() ? std::vector<Value>() : std::vector{value};
    std::vector<Value> elements;
    elements.reserve(value.size());
    for (std::size_t index = 0; index < value.size(); ++index) elements.push_back(value.at(index));
    return elements;
}

bool is_binary(const Value& value) { return value.type() == Type::Bytes || value.type() == Type::Serializable; }

/// Makes the mail from the task's fields.
class Composer {
public:
    Composer(Run& run, const Execution& token) : run_(run), token_(token), fields_(run, token) {}

    [[nodiscard]] Mail compose() const {
        return {.from = fields_.text("from"),
                .to = addresses("to"),
                .cc = addresses("cc"),
                .bcc = addresses("bcc"),
                .subject = fields_.text("subject"),
                .text = content("text"),
                .html = content("html"),
                .charset = fields_.text("charset"),
                .headers = fields_.headers("headers"),
                .attachments = attachments()};
    }

private:
    [[nodiscard]] Value variable(const std::string& name) const {
        Value value = get_variable(run_, token_, name).value_or(Value());
        if (value.is_null()) {
            fail(Fault::Execution, "The mail of '{}' needs the variable {}, which has no value", token_.activity_id,
                 quote(name));
        }
        return value;
    }

    [[nodiscard]] std::string addresses(std::string_view field) const {
        std::string list;
        for (const Value& element : elements_of(fields_.value(field))) list += element.to_string() + ",";
        return list;
    }

    [[nodiscard]] std::string content(const std::string& field) const {
        const std::string name = fields_.text(field + "Var");
        return name.empty() ? fields_.text(field) : variable(name).to_string();
    }

    [[nodiscard]] MailAttachment attach(const std::string& name) const {
        const Value value = variable(name);
        return {.name = name, .content = is_binary(value) ? value.text() : value.to_string()};
    }

    [[nodiscard]] MailAttachment attach_described(const Json& description) const {
        const auto member = [&](const char* name) {
            return description.contains(name) ? Value::of_json(description[name]).to_string() : std::string();
        };
        MailAttachment attachment = attach(member("variable"));
        if (!member("name").empty()) attachment.name = member("name");
        attachment.content_type = member("contentType");
        return attachment;
    }

    /// Only variables are attached: a text never names a file of the server.
    [[nodiscard]] std::vector<MailAttachment> attachments() const {
        Value given = fields_.value("attachments");
        if (is_binary(given)) return {{.name = "attachment", .content = given.text()}};
        if (fields_.expression("attachments").is_literal() && given.to_string().starts_with('[')) {
            given = Value::of_json(parse_json(given.text()));
        }
        std::vector<MailAttachment> all;
        for (const Value& element : elements_of(given)) {
            if (element.type() == Type::Json) {
                all.push_back(attach_described(element.json()));
            } else {
                for (const std::string& name : split(element.to_string(), ',')) all.push_back(attach(name));
            }
        }
        return all;
    }

    Run& run_;
    const Execution& token_;
    TaskFields fields_;
};

}  // namespace

void enter_mail_task(Run& run, const Execution& token) {
    const TaskFields fields(run, token);
    try {
        call_from_task(run, token, [mail = Composer(run, token).compose()](Outside& outside, const std::string& key) {
            outside.mail(mail, key);
            return std::string();
        });
    } catch (const Error& error) {
        if (error.fault() != Fault::Execution || !fields.flag("ignoreException")) throw;
        const std::string variable = fields.text("exceptionVariableName");
        if (!variable.empty()) set_variable(run, token, variable, Value::string(error.what()));
    }
    finish_work(run, token);
}

}  // namespace sluice::runtime
