var ContendChart = {
    // The chart needs its name, title, caption, width, height and option.
    draw: function (element, chart, view) {
        element.style.height = chart.height + 'px';
        var drawn = echarts.init(element, null, {renderer: 'svg'});
        drawn.setOption(chart.option);
        return {dispose: function () { drawn.dispose(); }, savePng: function () {}, saveSvg: function () {}};
    },
    // Takes a title too, for saved files.
    forks: function (result) {
        return {name: 'forks', title: result.title || 'Forks', caption: '', width: 760, height: 300, option: {}};
    },
    swatch: function (style, dark) {
        return document.createElementNS('http://www.w3.org/2000/svg', 'svg');
    }
};
