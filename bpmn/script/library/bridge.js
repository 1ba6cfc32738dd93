// Runs one script. `engine` has the services of javascript.cpp, which take and give the parcels of exchange.h.
(function (engine, job) {
    'use strict';
    var global = globalThis;
    var hasOwn = Function.prototype.call.bind(Object.prototype.hasOwnProperty);
    var parse = JSON.parse, stringify = JSON.stringify;
    var PARCEL = Symbol();
    // The JSON values that the engine has given, by handle: {value, text}, with the text as it was at first.
    var trees = Object.create(null);
    // By the name of a variable, the last of those that was stored in it. Earlier ones have no text.
    var followed = Object.create(null);
    var listMethods = Object.create(Array.prototype), mapMethods = {};

    function define(target, name, value) {
        Object.defineProperty(target, name, {value: value, writable: true, configurable: true});
    }

    function ask(service, values, more) {
        return engine[service].apply(null, values.concat([].slice.call(more || [])).map(pack)).map(unpack);
    }

    function withMethods(key, value) {
        if (typeof value !== 'object' || value === null) return value;
        return Object.setPrototypeOf(value, Array.isArray(value) ? listMethods : mapMethods);
    }

    function unpack(parcel) {
        if (typeof parcel !== 'object' || parcel === null) return parcel;
        if ('date' in parcel) return new Date(parcel.date);
        if ('json' in parcel) {
            var value = parse(parcel.json, withMethods);
            trees[parcel.handle] = {value: value, text: stringify(value)};
            define(value, PARCEL, {handle: parcel.handle});
        }
        return parcel.handle in trees ? trees[parcel.handle].value : proxyFor(parcel);
    }

    function pack(value) {
        if (typeof value === 'function') throw new TypeError('a function cannot be given to the engine');
        if (typeof value !== 'object' || value === null) return value;
        var parcel = value[PARCEL];
        if (parcel && !(parcel.handle in trees)) return parcel;
        if (value instanceof Date) return {date: value.getTime()};
        var text = stringify(value);
        // JSON that is unchanged goes back as it came, with every digit and type of its numbers.
        return parcel && trees[parcel.handle].text === text ? parcel : {json: text};
    }

    // Stands for `execution`, `task`, and the values that JavaScript has no type for, such as a BigDecimal.
    function proxyFor(parcel) {
        function primitive() { return engine.primitive(parcel)[0]; }
        var proxy = new Proxy({}, {
            get: function (target, name) {
                if (typeof name === 'symbol') return name === PARCEL ? parcel : undefined;
                name = String(name);
                if (engine.hasMethod(parcel, name)[0]) return function () { return call(proxy, name, arguments); };
                if (name === 'valueOf' || name === 'toString' || name === 'toJSON') return primitive;
                try {
                    return ask('property', [proxy, name])[0];
                } catch (unknown) {
                    return undefined;
                }
            },
            set: function (target, name, value) {
                call(proxy, 'set' + name.charAt(0).toUpperCase() + name.slice(1), [value]);
                return true;
            }
        });
        return proxy;
    }

    function call(receiver, name, values) {
        var result = ask('call', [receiver, name], values)[0];
        if (/^set(Transient)?Variables/.test(name)) job.words.forEach(bind);
        if (/^set(Transient)?Variable(Local)?$/.test(name)) follow(receiver, name, String(values[0]), values[1]);
        return result;
    }

    // As in Flowable, an object that has been stored in a variable takes its later changes with it.
    function follow(holder, setter, name, value) {
        bind(name);
        if (typeof value !== 'object') return;
        var stored = engine.call(pack(holder), setter.replace(/set(Transient)?/, 'get'), name)[0];
        if (typeof stored !== 'object' || stored === null || !('json' in stored)) return;
        if (followed[name]) followed[name].text = null;
        followed[name] = trees[stored.handle] = {value: value, text: stringify(value)};
    }

    // Leaves the members that are equal in place, since the script may hold them.
    function overwrite(target, source) {
        Object.keys(target).forEach(function (key) { if (!hasOwn(source, key)) delete target[key]; });
        Object.keys(source).forEach(function (key) {
            if (!hasOwn(target, key) || stringify(target[key]) !== stringify(source[key])) target[key] = source[key];
        });
        if (Array.isArray(target)) target.length = source.length;
    }

    function callOnJson(receiver, name, values) {
        var answer = ask('callOnJson', [receiver, name], values);
        if (answer[1]) overwrite(receiver, answer[1]);
        return answer[2] ? answer[2].reduce(function (node, key) { return node[key]; }, receiver) : answer[0];
    }

    function addMethods(target, type, invoke) {
        engine.usedMethods(type).forEach(function (name) {
            if (!(name in target)) define(target, name, function () { return invoke(this, name, arguments); });
        });
    }

    // A method of the engine's is given a copy of the whole receiver, which is too slow for those used in loops.
    function addCollectionMethods(target) {
        function elements() {
            return withMethods('', Object.keys(this).map(function (key) { return this[key]; }, this));
        }
        define(target, 'get', function (key) { return hasOwn(this, key) ? this[key] : null; });
        define(target, 'size', function () { return Array.isArray(this) ? this.length : Object.keys(this).length; });
        define(target, 'toString', function () { return stringify(this); });
        ['iterator', 'elements', 'values'].forEach(function (name) { define(target, name, elements); });
        addMethods(target, 'json', callOnJson);
    }

    function addJavaMethods() {
        define(mapMethods, 'put', function (key, value) { this[key] = value; return this; });
        define(mapMethods, 'containsKey', function (key) { return hasOwn(this, key); });
        define(listMethods, 'hasNext', function () { return this.length > 0; });
        define(listMethods, 'next', Array.prototype.shift);
        define(listMethods, 'add', function (value) {
            if (arguments.length !== 1) return callOnJson(this, 'add', arguments);
            this.push(value);
            return this;
        });
        [listMethods, mapMethods].forEach(addCollectionMethods);
        addMethods(String.prototype, 'string', call);
        addMethods(Number.prototype, 'double', call);
        addMethods(Boolean.prototype, 'boolean', call);
        addMethods(Date.prototype, 'date', call);
    }

    // Makes a name of the engine's a global, which is read afresh each time until the script assigns to it.
    function bind(name) {
        if (name in global || !engine.exists(name)[0]) return;
        Object.defineProperty(global, name, {
            configurable: true,
            get: function () { return ask('find', [name])[0]; },
            set: function (value) { Object.defineProperty(global, name, {value: value, writable: true, enumerable: true}); }
        });
    }

    function store(result) {
        Object.keys(trees).forEach(function (handle) {
            var text = trees[handle].text && stringify(trees[handle].value);
            if (text !== trees[handle].text) engine.replace({handle: +handle}, {json: text});
        });
        (job.storesGlobals ? Object.keys(global) : []).forEach(function (name) {
            var value = global[name];
            if (value !== undefined && typeof value !== 'function') ask('storeGlobal', [name, value]);
        });
        if (job.storesResult) ask('storeResult', [result]);
    }

    function BpmnError(code, message) {
        this.errorCode = code;
        this.message = message;
    }
    BpmnError.prototype.getErrorCode = function () { return this.errorCode; };
    BpmnError.prototype.getMessage = function () { return this.message; };

    // The error's text, with the line of the script that it came from.
    function explain(error) {
        var place = error instanceof Error && new RegExp('\\(' + job.file + ':(\\d+)\\)').exec(error.stack);
        return String(error) + (place && !(error instanceof SyntaxError) ? ' (line ' + place[1] + ')' : '');
    }

    // Neither is part of JavaScript. The first has coroutines and finalizers, and the second would hide a variable.
    delete global.Duktape;
    delete global.performance;
    addJavaMethods();
    job.words.forEach(bind);
    if (/\b(java|Java|org|BpmnError|print|console)\b/.test(job.words.join(' '))) {
        var library = engine.compile(job.java, 'java')()(withMethods, BpmnError);
        Object.keys(library).forEach(function (name) { if (!(name in global)) define(global, name, library[name]); });
    }
    var result;
    try {
        result = engine.compile(job.source, job.file).call(global);
    } catch (error) {
        if (!(error instanceof BpmnError)) throw explain(error);
        store();
        ask('raise', [error.errorCode, error.message]);
    }
    store(result);
})
