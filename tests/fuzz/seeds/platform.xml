<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="network" routing="DijkstraCache">
    <host id="n0" speed="1Gf"/>
    <host id="n1" speed="1Gf"/>
    <host id="n2" speed="1Gf"/>
    <router id="s0"/>
    <router id="s1"/>
    <router id="s2"/>
    <link id="n0-s0" bandwidth="100Gbps" latency="100ns" sharing_policy="SPLITDUPLEX"/>
    <link id="n1-s1" bandwidth="100Gbps" latency="100ns" sharing_policy="SPLITDUPLEX"/>
    <link id="n2-s2" bandwidth="100Gbps" latency="100ns" sharing_policy="SPLITDUPLEX"/>
    <link id="s0-s1" bandwidth="100Gbps" latency="100ns" sharing_policy="SPLITDUPLEX"/>
    <link id="s1-s2" bandwidth="100Gbps" latency="100ns" sharing_policy="SPLITDUPLEX"/>
    <route src="n0" dst="s0"><link_ctn id="n0-s0" direction="UP"/></route>
    <route src="n1" dst="s1"><link_ctn id="n1-s1" direction="UP"/></route>
    <route src="n2" dst="s2"><link_ctn id="n2-s2" direction="UP"/></route>
    <route src="s0" dst="s1"><link_ctn id="s0-s1" direction="UP"/></route>
    <route src="s1" dst="s2"><link_ctn id="s1-s2" direction="UP"/></route>
  </zone>
</platform>
