#include <mariadb/mysql.h>
#include <re2/re2.h>

#include <chrono>
#include <vector>

#include "api/http/message.h"
#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "compat/importer/source/driver.h"

namespace sluice::importer {
namespace {

constexpr unsigned connect_timeout_seconds = 10;
/// The protocol's limit.
constexpr std::size_t largest_packet = std::size_t{1} << 30U;
constexpr std::size_t usual_text_bytes = 256;

[[noreturn]] void refuse(const char* cause) {
    fail(Fault::Unavailable, "Cannot read Flowable's database. {}", printable(cause));
}

/// Empty for MySQL's zero date.
std::optional<Time> time_of(const MYSQL_TIME& time) {
    namespace chrono = std::chrono;
    const auto day = chrono::year(static_cast<int>(time.year)) / chrono::month(time.month) / chrono::day(time.day);
    if (!day.ok()) return std::nullopt;
    return chrono::sys_days(day) + chrono::hours(time.hour) + chrono::minutes(time.minute) +
           chrono::seconds(time.second) + Duration(time.second_part / 1000);
}

/// The type in which a column is asked for.
enum_field_types received_as(enum_field_types type) {
    switch (type) {
        case MYSQL_TYPE_TINY:
        case MYSQL_TYPE_SHORT:
        case MYSQL_TYPE_INT24:
        case MYSQL_TYPE_LONG:
        case MYSQL_TYPE_LONGLONG: return MYSQL_TYPE_LONGLONG;
        case MYSQL_TYPE_FLOAT:
        case MYSQL_TYPE_DOUBLE: return MYSQL_TYPE_DOUBLE;
        case MYSQL_TYPE_TIMESTAMP:
        case MYSQL_TYPE_DATETIME: return MYSQL_TYPE_DATETIME;
        default: return MYSQL_TYPE_BLOB;
    }
}

/// A cursor of the server's. A connection has only one plain result at a time, and cannot share its snapshot.
class MysqlCursor : public Cursor {
public:
    MysqlCursor(MYSQL* connection, const std::string& sql, std::optional<std::string> parameter = {})
        : statement_(mysql_stmt_init(connection), mysql_stmt_close) {
        if (!statement_) refuse(mysql_error(connection));
        MYSQL_STMT* statement = statement_.get();
        check(mysql_stmt_prepare(statement, sql.data(), sql.size()));
        if (parameter) {
            MYSQL_BIND bound{};
            bound.buffer_type = MYSQL_TYPE_STRING;
            bound.buffer = parameter->data();
            bound.buffer_length = parameter->size();
            check(mysql_stmt_bind_param(statement, &bound));
        } else {
            const unsigned long type = CURSOR_TYPE_READ_ONLY;
            const unsigned long rows = rows_per_fetch;
            check(mysql_stmt_attr_set(statement, STMT_ATTR_CURSOR_TYPE, &type));
            check(mysql_stmt_attr_set(statement, STMT_ATTR_PREFETCH_ROWS, &rows));
        }
        check(mysql_stmt_execute(statement));
        bind_columns();
    }

    bool next() override {
        const int outcome = mysql_stmt_fetch(statement_.get());
        if (outcome == MYSQL_NO_DATA) return false;
        if (outcome != MYSQL_DATA_TRUNCATED) check(outcome);
        for (unsigned column = 0; column < slots_.size(); ++column) {
            if (!slots_[column].is_null) encode(column);
        }
        return true;
    }

    [[nodiscard]] Cell at(int column) const override {
        const Slot& slot = slots_[column];
        return Cell(slot.is_null ? std::nullopt : std::optional<std::string_view>(slot.encoded));
    }

private:
    struct Slot {
        union {
            std::int64_t number;
            double real;
            MYSQL_TIME time;
            char text[usual_text_bytes];
        } received{};
        unsigned long length = 0;
        my_bool is_null = 0;
        std::string encoded;
    };

    void check(int outcome) {
        if (outcome != 0) refuse(mysql_stmt_error(statement_.get()));
    }

    void bind_columns() {
        const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> described(mysql_stmt_result_metadata(statement_.get()),
                                                                         mysql_free_result);
        slots_.resize(mysql_num_fields(described.get()));
        for (Slot& slot : slots_) {
            MYSQL_BIND& bound = bindings_.emplace_back();
            bound.buffer_type = received_as(mysql_fetch_field(described.get())->type);
            bound.buffer = &slot.received;
            bound.buffer_length = sizeof slot.received;
            bound.length = &slot.length;
            bound.is_null = &slot.is_null;
        }
        check(mysql_stmt_bind_result(statement_.get(), bindings_.data()));
    }

    void encode(unsigned column) {
        using runtime::store::append;
        Slot& slot = slots_[column];
        const enum_field_types type = bindings_[column].buffer_type;
        slot.encoded.clear();
        if (type == MYSQL_TYPE_LONGLONG) return append(slot.encoded, slot.received.number);
        if (type == MYSQL_TYPE_DOUBLE) return append(slot.encoded, slot.received.real);
        if (type == MYSQL_TYPE_DATETIME) {
            const std::optional<Time> time = time_of(slot.received.time);
            slot.is_null = static_cast<my_bool>(!time);
            return append(slot.encoded, time.value_or(Time()));
        }
        if (slot.length <= usual_text_bytes) return append(slot.encoded, {slot.received.text, slot.length});
        slot.encoded.resize(slot.length);
        MYSQL_BIND whole{};
        whole.buffer_type = MYSQL_TYPE_BLOB;
        whole.buffer = slot.encoded.data();
        whole.buffer_length = slot.length;
        check(mysql_stmt_fetch_column(statement_.get(), &whole, column, 0));
    }

    std::vector<Slot> slots_;
    std::vector<MYSQL_BIND> bindings_;
    std::unique_ptr<MYSQL_STMT, my_bool (*)(MYSQL_STMT*)> statement_;
};

struct Address {
    std::string user, password, host, database, socket, authority_file, time_zone;
    unsigned port = 0;
    bool encrypted = false;
};

Address read_address(const std::string& url) {
    static const RE2 form(
        R"(\w+://(?:([^:/?]*)(?::([^/?]*))?@)?(?:\[([^\]]*)\]|([^:/?]*))(?::(\d{1,5}))?/([^?]+)(?:\?(.*))?)");
    Address address;
    std::string bracketed, port, options;
    if (!RE2::FullMatch(url, form, &address.user, &address.password, &bracketed, &address.host, &port,
                        &address.database, &options)) {
        fail(Fault::Invalid, "Expected a URL of the form mysql://USER:PASSWORD@HOST:PORT/DATABASE");
    }
    for (std::string* part : {&address.user, &address.password, &address.database}) *part = api::decode_segment(*part);
    address.host += bracketed;
    address.port = port.empty() ? 0 : std::stoi(port);
    api::Pairs pairs;
    api::append_fields(options, pairs);
    for (const auto& [name, value] : pairs) {
        if (name == "user") {
            address.user = value;
        } else if (name == "password") {
            address.password = value;
        } else if (name == "socket") {
            address.socket = value;
        } else if (name == "time_zone") {
            address.time_zone = value;
        } else if (name == "ssl" || name == "ssl_ca") {
            address.encrypted = address.encrypted || value != "false";
            if (name == "ssl_ca") address.authority_file = value;
        } else {
            fail(Fault::Invalid, "A MySQL URL takes user, password, socket, ssl, ssl_ca and time_zone, but not {}",
                 quote(name));
        }
    }
    return address;
}

const char* unless_empty(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

class Mysql : public Driver {
public:
    explicit Mysql(const Address& address) : connection_(mysql_init(nullptr), mysql_close) {
        connect(address);
        if (!address.time_zone.empty()) run("set time_zone = " + literal(address.time_zone));
        // The server must wait while Sluice's database is busy.
        run("set sql_big_selects = 1, sort_buffer_size = 33554432, net_write_timeout = 86400, wait_timeout = 86400");
        run("set transaction isolation level repeatable read");
        run("start transaction with consistent snapshot, read only");
    }

    std::unique_ptr<Cursor> open(const std::string& sql) override {
        return std::make_unique<MysqlCursor>(connection_.get(), sql);
    }

    std::optional<std::string> look_up(const std::string& sql, std::string_view parameter) override {
        MysqlCursor found(connection_.get(), sql + "?", std::string(parameter));
        return found.next() ? found.at(0).as<std::optional<std::string>>() : std::nullopt;
    }

    [[nodiscard]] std::string_view columns_sql() const override {
        return "select table_schema, table_name, column_name, data_type, table_schema = database()"
               " from information_schema.columns"
               " where table_schema not in ('information_schema', 'performance_schema', 'mysql', 'sys')"
               " order by ordinal_position";
    }

    [[nodiscard]] std::string quoted(std::string_view name) const override {
        std::string doubled(name);
        RE2::GlobalReplace(&doubled, "`", "``");
        return fmt::format("`{}`", doubled);
    }

    [[nodiscard]] std::string as_text(std::string_view expression) const override {
        return fmt::format("convert({} using utf8mb4)", expression);
    }

    [[nodiscard]] std::string bytewise(std::string_view expression) const override {
        return fmt::format("cast({} as binary)", as_text(expression));
    }

private:
    void connect(const Address& address) {
        MYSQL* connection = connection_.get();
        const unsigned no_local_files = 0;
        const my_bool encrypted = address.encrypted ? 1 : 0;
        mysql_options(connection, MYSQL_SET_CHARSET_NAME, "utf8mb4");
        mysql_options(connection, MYSQL_OPT_CONNECT_TIMEOUT, &connect_timeout_seconds);
        mysql_options(connection, MYSQL_OPT_MAX_ALLOWED_PACKET, &largest_packet);
        mysql_options(connection, MYSQL_OPT_LOCAL_INFILE, &no_local_files);
        mysql_options(connection, MYSQL_OPT_SSL_ENFORCE, &encrypted);
        mysql_options(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &encrypted);
        if (!address.authority_file.empty())
            mysql_options(connection, MYSQL_OPT_SSL_CA, address.authority_file.c_str());
        if (!mysql_real_connect(connection, unless_empty(address.host), unless_empty(address.user),
                                unless_empty(address.password), address.database.c_str(), address.port,
                                unless_empty(address.socket), 0)) {
            refuse(mysql_error(connection));
        }
    }

    std::string literal(const std::string& text) {
        std::string escaped(2 * text.size() + 1, '\0');
        escaped.resize(mysql_real_escape_string(connection_.get(), escaped.data(), text.data(), text.size()));
        return fmt::format("'{}'", escaped);
    }

    void run(const std::string& sql) {
        if (mysql_real_query(connection_.get(), sql.data(), sql.size()) != 0) refuse(mysql_error(connection_.get()));
    }

    std::unique_ptr<MYSQL, void (*)(MYSQL*)> connection_;
};

}  // namespace

std::unique_ptr<Driver> connect_to_mysql(const std::string& url) { return std::make_unique<Mysql>(read_address(url)); }

}  // namespace sluice::importer
