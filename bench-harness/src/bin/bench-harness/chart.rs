//! Median time against clue count, as an SVG.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use bench_harness::cases::Case;
use bench_harness::job::{Answer, Job, Sample};
use plotters::prelude::*;

use crate::measure::percentile;

const SIZE: (u32, u32) = (860, 460);
const LEGEND_WIDTH: u32 = 190;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
];
/// The time of a stopped search: slower than any that finished.
const UNFINISHED: u64 = u64::MAX;

/// For each solver, its name and its nanoseconds at each clue count.
pub struct Chart<'n>(Vec<(&'n str, BTreeMap<usize, Vec<u64>>)>);

impl<'n> Chart<'n> {
    pub fn new(names: &'n [String]) -> Self {
        Self(
            names
                .iter()
                .map(|name| (name.as_str(), BTreeMap::new()))
                .collect(),
        )
    }

    pub fn add(&mut self, cases: &[Case], results: &[Vec<Sample>]) {
        for ((_, times), samples) in self.0.iter_mut().zip(results) {
            for (case, sample) in cases.iter().zip(samples) {
                times
                    .entry(case.clue_count())
                    .or_default()
                    .push(match sample.answer {
                        Answer::Stopped => UNFINISHED,
                        _ => sample.nanos.max(1),
                    });
            }
        }
    }

    pub fn draw(&self, path: &Path, job: Job) -> Result<()> {
        let lines: Vec<_> = self.0.iter().map(|(_, times)| medians(times)).collect();
        let points = lines.iter().flatten();
        let most_clues = points
            .clone()
            .map(|point| point.0)
            .max()
            .context("nothing finished")?;
        let decades = points.map(|point| point.1.ilog10());
        let [low, high] = [decades.clone().min(), decades.max().map(|top| top + 1)]
            .map(|decade| 10_u64.pow(decade.unwrap_or_default()));
        let title = match job {
            Job::Best => "Time to prove the best score",
            Job::Solve => "Time to find a completion",
            Job::Count(_) => "Time to count completions",
        };

        let page = SVGBackend::new(path, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let (plot, legend) = page.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        let mut chart = ChartBuilder::on(&plot)
            .caption(title, (FONT, 22))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(80)
            .build_cartesian_2d(0..most_clues, (low..high).log_scale())?;
        chart
            .configure_mesh()
            // With none at all, plotters never finishes a logarithmic axis.
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.12))
            .label_style((FONT, 16))
            .x_desc("Clues")
            .y_desc("Median, one thread")
            .y_label_formatter(&|&nanos| format!("{:?}", Duration::from_nanos(nanos)))
            .draw()?;
        for (index, ((name, _), line)) in self.0.iter().zip(lines).enumerate() {
            let style = COLOURS[index % COLOURS.len()].filled().stroke_width(2);
            chart.draw_series(LineSeries::new(line, style).point_size(2))?;
            let y = 60 + 24 * index as i32;
            legend.draw(&PathElement::new([(0, y), (20, y)], style))?;
            legend.draw(&Text::new(*name, (28, y - 6), (FONT, 16)))?;
        }
        Ok(page.present()?)
    }
}

/// A clue count at which most searches were stopped has no point.
fn medians(times: &BTreeMap<usize, Vec<u64>>) -> Vec<(usize, u64)> {
    let points = times
        .iter()
        .map(|(&clues, times)| (clues, *percentile(times.iter(), 50)));
    points.filter(|&(_, nanos)| nanos != UNFINISHED).collect()
}
