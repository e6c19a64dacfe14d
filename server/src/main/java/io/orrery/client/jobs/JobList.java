package io.orrery.client.jobs;

import java.util.List;

/** Every job, oldest first. */
public record JobList(List<JobReport> jobs) {}
