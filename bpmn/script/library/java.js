// The few globals of Java's script engine that scripts written for Flowable rely on.
(function (withMethods, BpmnError) {
    'use strict';

    // Scripts have no output, but one that logs should still run.
    function discard() {}

    function ArrayList(from) { return withMethods('', Array.isArray(from) ? from.slice() : []); }
    function HashMap(from) { return withMethods('', Object.assign({}, typeof from === 'object' ? from : {})); }

    var stream = {print: discard, println: discard};
    var packages = {
        java: {
            lang: {
                System: {out: stream, err: stream, currentTimeMillis: Date.now},
                Exception: Error,
                RuntimeException: Error,
                IllegalArgumentException: Error,
                IllegalStateException: Error
            },
            util: {
                ArrayList: ArrayList,
                LinkedList: ArrayList,
                HashMap: HashMap,
                LinkedHashMap: HashMap,
                Date: Date,
                Arrays: {
                    asList: function (first) { return ArrayList(Array.isArray(first) ? first : [].slice.call(arguments)); }
                }
            }
        },
        org: {
            flowable: {engine: {delegate: {BpmnError: BpmnError}}, common: {engine: {api: {FlowableException: Error}}}},
            activiti: {engine: {delegate: {BpmnError: BpmnError}}}
        }
    };

    function type(name) {
        var found = name.split('.').reduce(function (outer, part) { return outer && outer[part]; }, packages);
        if (!found) throw new TypeError('the Java class ' + name + ' is not available in Sluice');
        return found;
    }

    return {
        java: packages.java,
        org: packages.org,
        Packages: packages,
        Java: {type: type, from: ArrayList, to: ArrayList},
        BpmnError: BpmnError,
        print: discard,
        console: {log: discard, info: discard, warn: discard, error: discard}
    };
})
